import { distance } from "fastest-levenshtein";
import { type SqlBool, sql } from "kysely";
import type { DocumentRecord } from "../documents/records.js";
import { activeDocuments, findDocument, reviseDocument, saveDocument } from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { KNOWLEDGE_TYPES } from "../documents/working-copy/layout.js";
import { isoDay } from "../documents/working-copy/render.js";
import { NO_FILE } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { shellWord } from "../input/shell-word.js";
import { checkName, checkNames, checkText, oneLine, requireText } from "../input/text.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import { lowerAscii } from "../store/letter-case.js";
import type { Transaction } from "../store/transaction.js";
import type { Written } from "../written.js";
import { appended, replaced, tidy } from "./body.js";
import { findEntry, noSuchTopic, type Shelved, syncShelves, viewEntry, withProblems } from "./shelves.js";
import type { KnowledgeType, SavedEntry, SetOptions } from "./types.js";

export function checkType(type: string): KnowledgeType {
  const known = KNOWLEDGE_TYPES.find((each) => each === type.toLowerCase());
  if (known === undefined)
    throw badInput(`"${type}" is no type of knowledge.`, `Use ${KNOWLEDGE_TYPES.join(", ")}.`);
  return known;
}

function checkOptions({ type, description, tags, module, pinned }: SetOptions): Partial<DocumentRecord> {
  return {
    type: type === undefined ? undefined : checkType(type),
    description: description && oneLine(description),
    tags: tags && checkNames("tag", tags),
    module: module === undefined ? undefined : module === "" ? null : checkName("module", module),
    pinned: pinned === undefined ? undefined : Number(pinned),
  };
}

/** Without text it changes only what the options give, and marks the entry as still true. */
export async function setEntry(
  session: Session,
  topic: string,
  text: string | undefined,
  options: SetOptions,
): Promise<FromFiles<Written<SavedEntry>>> {
  checkName("topic", topic);
  if (text !== undefined) checkText("text", text);
  if (text !== undefined || options.replace) requireText("text", text ?? "");
  if (options.reason !== undefined && !options.replace)
    throw badInput("A reason is for replacing the text.", "Add --replace, or leave it out.");
  const fields = checkOptions(options);
  await session.open({ toWrite: true });
  const { found, problems } = await findEntry(session, topic);
  const current = found?.document.state === "active" ? found : undefined;
  if (text === undefined && current === undefined) throw await noSuchTopic(session, topic, problems);

  const shelf =
    fields.type === undefined
      ? (current?.shelf ?? session)
      : (fields.type === "user" && !session.shares("user") && session.personal()) || session;
  const moving = current !== undefined && current.shelf.setting !== shelf.setting ? current : undefined;
  const { document, similarTopics, redacted } = await shelf.write((tx) =>
    write(tx, topic, text && tidy(text), options, fields, moving?.document),
  );
  if (moving !== undefined) await finishMove(moving, shelf);
  const unwritten = (await syncShelves(session, NO_FILE)).filter((problem) => problem.unwritten);
  const entry = { ...(await viewEntry({ shelf, document })), similarTopics, ...(redacted && { redacted }) };
  return withProblems(entry, [...problems.filter(({ id }) => id !== null), ...unwritten]);
}

/** The two shelves share no transaction, so what was written to the old one meanwhile is carried over. */
async function finishMove({ shelf: from, document: copied }: Shelved, to: Session): Promise<void> {
  const { kind, name } = copied;
  const left = await from.write(async (tx) =>
    reviseDocument(tx, "move", (await findDocument(tx, kind, name)) ?? copied, { state: "forgotten" }),
  );
  if (left.body === copied.body) return;
  const { mergeText } = await import("../documents/working-copy/merge-text.js");
  await to.write(async (tx) => {
    const arrived = (await findDocument(tx, kind, name)) as DocumentRecord;
    return reviseDocument(tx, "move", arrived, { body: mergeText(copied.body, arrived.body, left.body) });
  });
}

/** @param moved the entry as it is on the shelf that it is leaving */
async function write(
  tx: Transaction,
  topic: string,
  text: string | undefined,
  { replace, reason, ifVersion }: SetOptions,
  fields: Partial<DocumentRecord>,
  moved: DocumentRecord | undefined,
): Promise<{ document: DocumentRecord; similarTopics: string[] }> {
  const stored = await findDocument(tx, "knowledge", topic);
  const current = stored === undefined || stored.state === "forgotten" ? moved : stored;
  if (ifVersion !== undefined && ifVersion !== (current?.version ?? 0)) {
    throw new YardmasterError(
      "VERSION_CHANGED",
      `${topic} is at version ${current?.version ?? 0}, not ${ifVersion}${current ? `: ${current.updatedBy} wrote the latest` : ""}.`,
      `Read it again with \`agent-knowledge get ${shellWord(topic)}\`, and make your change to that.`,
    );
  }
  let body = text ?? current?.body;
  if (text !== undefined && current !== undefined) {
    body = replace
      ? replaced(current.body, text, isoDay(tx.now), reason || `replaced by ${tx.caller.name}`)
      : appended(current.body, text);
  }
  const { type = "project", description, tags, module, pinned, archive, expiresAt = null } = current ?? {};
  const kept = {
    type,
    description,
    tags,
    module,
    pinned,
    archive,
    // A date that a person chose stands until it has passed.
    expiresAt: expiresAt !== null && expiresAt > tx.now ? expiresAt : null,
  };
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const action = current === undefined ? "set" : text === undefined ? "edit" : replace ? "replace" : "append";
  return {
    similarTopics: current === undefined ? await topicsLike(tx, topic) : [],
    document: await saveDocument(tx, action, { kind: "knowledge", name: topic }, { ...kept, ...given, body }),
  };
}

const MOST_COMPARED = 100;

/** Narrowed in the store first: comparing with every topic would take longer than the write. */
async function topicsLike(reader: Reader, topic: string): Promise<string[]> {
  const letters = [...lowerAscii(topic)];
  // Each of these has an index.
  const ends = [
    sql<SqlBool>`lower(substr(name, 1, 3)) = ${letters.slice(0, 3).join("")}`,
    sql<SqlBool>`lower(substr(name, length(name) - 2)) = ${letters.slice(-3).join("")}`,
  ];
  const names = new Set<string>();
  for (const sharesEnd of ends) {
    const rows = await activeDocuments(reader, "knowledge")
      .select("name")
      .where(sharesEnd)
      .where((eb) => eb.between(sql`length(name)`, letters.length - 3, letters.length + 3))
      .limit(MOST_COMPARED)
      .execute();
    for (const { name } of rows) if (name !== topic) names.add(name);
  }
  return [...names].filter((name) => areAlike(topic, name)).slice(0, 3);
}

/** The same but for case and punctuation, or a letter or two. Numbers tell topics apart. */
export function areAlike(one: string, other: string): boolean {
  const [a, b] = [one, other].map((name) =>
    name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s_./-]+/g, ""),
  ) as [string, string];
  if (a.replace(/\D/g, "") !== b.replace(/\D/g, "")) return false;
  return distance(a, b) <= Math.min(2, Math.floor(Math.max(a.length, b.length) / 4));
}
