import { basename, dirname, join, resolve } from "node:path";
import type { DocumentRecord } from "../../documents/records.js";
import { EVERY_FILE, NO_FILE, syncFiles } from "../../documents/working-copy/working-copy.js";
import { readTextFile, writeTextFile } from "../../project/text-file.js";
import type { Session } from "../../session.js";
import type { Written } from "../../written.js";
import { obeyPurges } from "../export/merge-documents.js";
import { applyFacts } from "./apply-facts.js";
import { type Facts, isShared } from "./facts.js";
import { Local } from "./local-facts.js";
import { saveMarks, saveMarksInTurns } from "./marks.js";
import { planOf, unmarked, upsets } from "./plan.js";
import { changesAfter } from "./stored-rows.js";
import { isRenderingOf, lineOf, readFacts, renderFacts } from "./sync-file.js";
import type { SyncOptions, SyncReport } from "./types.js";

const DEFAULT_FILE = "yardmaster.jsonl";

/**
 * Joins what the file says with what this memory says, and leaves both saying the same. It takes the turn to write
 * only to store what differs, so a record that others change meanwhile may be left for the next sync to send.
 */
export async function sync(
  session: Session,
  { file: named, dryRun = false }: SyncOptions,
): Promise<Written<SyncReport>> {
  const { cwd, workspace } = session.setting;
  const file = named === undefined ? join(workspace.path, DEFAULT_FILE) : resolve(cwd, named);
  const { facts: inFile, redacted } = await readFacts(file);
  const attributes = withUnionMerge(file);
  await session.open({ toWrite: true });
  await syncFiles(session, EVERY_FILE);
  const documents = [...inFile.values()]
    .filter(({ is }) => is === "document")
    .map(({ row }) => row as unknown as DocumentRecord);
  if (!dryRun) await obeyPurges(session, documents, (document) => !isShared(document));

  const { facts, ...outcome } = await takeIn(session, inFile, { redacted, dryRun });

  // The store comes first: if the file is then not written, the next sync writes the same.
  const sent = countChanged(inFile, facts);
  const isInStep = sent === 0 && (await isRenderingOf(file, facts));
  const drafts = isInStep ? attributes : [{ path: file, text: renderFacts(facts) }, ...attributes];
  if (!dryRun) {
    for (const draft of drafts) writeTextFile(draft.path, draft.text);
    await syncFiles(session, NO_FILE);
  }
  return { file, ...outcome, sent, written: drafts.map(({ path }) => path), dryRun };
}

/** Brings the store in step with the file's facts, and returns those that the file should now have. */
async function takeIn(
  session: Session,
  inFile: Facts,
  { redacted, dryRun }: { redacted: number; dryRun: boolean },
): Promise<Written<Pick<SyncReport, "received" | "settled"> & { facts: Facts }>> {
  const local = await session.read((reader) => Local.read(reader, inFile));
  let plan = planOf(local);
  const outcome = await session.write(
    async (tx) => {
      tx.redacted += redacted;
      const changes = await changesAfter(tx, local.position);
      if (changes.some((change) => upsets(change, plan))) {
        await local.catchUp(tx, new Set(changes.map(({ id }) => id)));
        plan = planOf(local);
      }
      const { received, settled } = await applyFacts(tx, plan.news);
      await saveMarks(tx, plan.newsMarks);
      return { received, settled: [...plan.settled, ...settled] };
    },
    { dryRun },
  );
  if (!dryRun) await saveMarksInTurns(session, unmarked(plan, local), local.marks);
  return { ...outcome, facts: plan.facts };
}

function countChanged(before: Facts, after: Facts): number {
  let count = 0;
  for (const [id, fact] of after) {
    const earlier = before.get(id);
    if (earlier !== fact && (earlier === undefined || lineOf(earlier) !== lineOf(fact))) count++;
  }
  return count;
}

/** The `.gitattributes` beside the file, if it has yet to tell git to keep both sides' lines. */
function withUnionMerge(file: string): { path: string; text: string }[] {
  const path = join(dirname(file), ".gitattributes");
  const pattern = basename(file)
    .replace(/[\\*?[]/g, "\\$&")
    .replaceAll(" ", "[[:space:]]");
  const text = readTextFile(path) ?? "";
  const isSet = text.split("\n").some((line) => {
    const [first = "", ...attributes] = line.trim().split(/\s+/);
    return first.replace(/^\//, "") === pattern && attributes.includes("merge=union");
  });
  const ending = text.includes("\r\n") ? "\r\n" : "\n";
  const start = text === "" || text.endsWith("\n") ? text : text + ending;
  return isSet ? [] : [{ path, text: `${start}/${pattern} merge=union${ending}` }];
}
