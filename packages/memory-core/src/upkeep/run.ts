import type { FileProblem, FromFiles } from "../documents/types.js";
import {
  EVERY_FILE,
  NO_FILE,
  refreshMemoryIndex,
  syncFiles,
} from "../documents/working-copy/working-copy.js";
import { shelvesOf, syncShelves, withProblems } from "../knowledge/shelves.js";
import type { Session } from "../session.js";
import { randomWord } from "../store/ids.js";
import { archive } from "./archive.js";
import { dedupe } from "./dedupe.js";
import { type Chore, DocumentFiles, Pass } from "./pass.js";
import { prune } from "./prune.js";
import { STEP } from "./records.js";
import { indexText, marksAddedSince, removeStaleMarks } from "./stale-marks.js";
import { summarize } from "./summarize.js";
import type { UpkeepOptions, UpkeepReport, UpkeepVerb } from "./types.js";

const CHORES: Record<UpkeepVerb, readonly Chore[]> = {
  archive: [archive],
  summarize: [summarize],
  dedupe: [dedupe],
  prune: [prune],
  maintain: [prune, dedupe, summarize, archive],
};

/** Runs a verb as one undoable step. One that finds nothing to do leaves no step behind. */
export async function runUpkeep(
  session: Session,
  verb: UpkeepVerb,
  { dryRun = false }: UpkeepOptions = {},
): Promise<FromFiles<UpkeepReport>> {
  const problems: FileProblem[] = [];
  const id = `u-${randomWord(12)}`;
  const passes: Pass[] = [];
  let isStep = false;

  // The project's store comes last, as it must record a step that changed only the user's own.
  for (const shelf of shelvesOf(session).reverse()) {
    await shelf.open({ toWrite: false });
    const index = indexText(shelf);
    for (const problem of await syncFiles(shelf, EVERY_FILE)) problems.push(problem);
    if (!dryRun) await refreshMemoryIndex(shelf);
    const marked = marksAddedSince(shelf, index);
    // Taking in the files may have rewritten the index.
    if (dryRun) removeStaleMarks(shelf, marked);
    const files = await DocumentFiles.of(shelf);
    const done = await shelf.write(
      async (tx) => {
        const operation = tx.head + 1;
        const pass = new Pass(tx, session.setting.env, files);
        for (const chore of CHORES[verb]) await chore(pass);
        const isRecorded: boolean = isStep || pass.changes.length + marked.length > 0;
        const step = {
          id,
          verb,
          agent: tx.caller.name,
          createdAt: tx.now,
          operation,
          undoneIn: null,
          marked,
        };
        if (isRecorded) await tx.insert(STEP, verb, step);
        return { pass, isRecorded };
      },
      { dryRun },
    );
    passes.unshift(done.pass);
    isStep = done.isRecorded;
  }
  if (!dryRun) await syncShelves(session, NO_FILE);
  const items = passes.flatMap(({ changes }) => changes);
  const suggestions = passes.flatMap((pass) => pass.suggestions);
  return withProblems({ verb, items, total: items.length, suggestions, dryRun }, problems);
}
