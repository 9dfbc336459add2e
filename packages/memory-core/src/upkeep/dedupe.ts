import type { DocumentRecord } from "../documents/records.js";
import { mention } from "../input/listing.js";
import { splitBody } from "../knowledge/body.js";
import { type Pass, withArchived } from "./pass.js";
import { isEmpty } from "./prune.js";
import { foldedTopic, similarEntries, wordsOf } from "./similar.js";

/** A shorter text, such as "port 8080", gets its meaning from its topic. */
const WORDS_OF_A_STATEMENT = 5;

/** A lone character, as in Chinese, is half a word. */
function isStatement(text: string): boolean {
  const words = [...wordsOf(text.slice(0, 400))];
  return words.reduce((sum, word) => sum + (word.length === 1 ? 0.5 : 1), 0) >= WORDS_OF_A_STATEMENT;
}

/** Equal only for documents that say the very same. Case, punctuation and indentation can all carry meaning. */
function identityOf({ kind, name, type, module, description, expiresAt, body }: DocumentRecord): string {
  const lines = splitBody(body).facts.trim().split("\n");
  const text = lines.map((line) => line.trimEnd()).join("\n");
  const standsAlone = kind === "pitfall" || isStatement(text);
  return JSON.stringify([standsAlone || foldedTopic(name), type, module, description, expiresAt, text]);
}

export async function dedupe(pass: Pass): Promise<void> {
  for (const kind of ["knowledge", "pitfall"] as const) {
    const groups = new Map<string, DocumentRecord[]>();
    for (const document of await pass.documents(kind)) {
      if (isEmpty(document)) continue;
      const identity = identityOf(document);
      const group = groups.get(identity) ?? [];
      groups.set(identity, group);
      group.push(document);
    }
    for (const group of groups.values()) if (group.length > 1) await merge(pass, group);
  }
  for (const finding of similarEntries(await pass.documents("knowledge"))) pass.suggestions.push(finding);
}

/** A pinned one stays, or else the oldest, and takes on all that only the others had. */
async function merge(pass: Pass, group: readonly DocumentRecord[]): Promise<void> {
  const members: DocumentRecord[] = [];
  for (const document of group) if (await pass.mayChange(document)) members.push(document);
  const keeper = members.find(({ pinned }) => pinned) ?? members[0];
  const copies = members.filter((document) => document !== keeper && !document.pinned);
  if (keeper === undefined || copies.length === 0) return;

  for (const copy of copies)
    await pass.change(copy, "dedupe", { state: "forgotten" }, `merged into ${keeper.name}`);
  const leftovers = copies.map(({ name, body, archive }) =>
    withArchived(`Merged from ${name}.`, splitBody(body).history.join("\n"), archive),
  );
  const gathered = {
    tags: [...new Set([keeper, ...copies].flatMap(({ tags }) => tags))],
    updatedAt: copies.reduce((latest, { updatedAt }) => Math.max(latest, updatedAt), keeper.updatedAt),
    archive: withArchived(keeper.archive, leftovers.join("\n")),
  };
  await pass.change(
    keeper,
    "dedupe",
    gathered,
    `kept, in place of ${mention(copies.map(({ name }) => name))}`,
  );
}
