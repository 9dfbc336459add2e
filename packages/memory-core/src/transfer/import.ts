import { resolve } from "node:path";
import { type Bundle, SOURCES, sourcesAt } from "@yardmaster/formats";
import { EVERY_FILE, NO_FILE, syncFiles } from "../documents/working-copy/working-copy.js";
import { takeInHandoffs } from "../handoffs/take-in.js";
import { badInput } from "../input/limits.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import { importExport, isExport } from "./export/import-export.js";
import { checkBundle, refuseUnreadable } from "./import/check.js";
import { importDocuments } from "./import/documents.js";
import { importDecisions, importNotes } from "./import/entries.js";
import { importStates } from "./import/states.js";
import { Tally } from "./import/tally.js";
import { importTasks } from "./import/tasks.js";
import { inspectSource, readSource } from "./source-file.js";
import type { ImportOptions, ImportReport } from "./types.js";

/** Brings in whatever is recognised in a file or folder. */
export async function importPath(
  session: Session,
  path: string,
  options: ImportOptions = {},
): Promise<Written<ImportReport>> {
  const source = resolve(session.setting.cwd, path);
  inspectSource(source);
  if (isExport(source)) return importExport(session, source, options);
  const bundles: Bundle[] = [];
  for (const each of await readSource(source, sourcesAt))
    bundles.push(await readSource(source, () => each.read(source)));
  if (bundles.length === 0) {
    const formats = [...new Set(SOURCES.map(({ format }) => format))].join(", ");
    throw badInput(
      `There is nothing to import in ${source}.`,
      `Give the file or folder of one of these: ${formats}.`,
    );
  }
  return importBundles(session, bundles, { ...options, source });
}

/**
 * Stores the bundles' records in one transaction. A record that was imported before follows its source
 * only until it is touched here, and what was removed here stays away.
 */
export async function importBundles(
  session: Session,
  bundles: readonly Bundle[],
  {
    dryRun = false,
    skipUnreadable = false,
    onProgress,
    source = "",
  }: ImportOptions & { source?: string } = {},
): Promise<Written<ImportReport>> {
  const checked = bundles.map((bundle) => checkBundle(session.setting, bundle, source));
  if (!skipUnreadable) refuseUnreadable(checked.flatMap(({ unreadable }) => unreadable));

  const documents = checked.flatMap((bundle) => bundle.documents);
  await session.open({ toWrite: true });
  // An edit to a file counts as touching its record.
  if (documents.length > 0) await syncFiles(session, EVERY_FILE);
  if (documents.some(({ kind }) => kind === "handoff")) await takeInHandoffs(session);

  const report = await session.write(
    async (tx) => {
      const tally = new Tally();
      for (const bundle of checked) {
        tally.noteUnused(bundle);
        const ids = await importTasks(tx, bundle, tally, onProgress);
        await importNotes(tx, bundle, ids, tally);
        await importDecisions(tx, bundle, tally);
        await importDocuments(tx, bundle, session.setting, tally);
        await importStates(tx, bundle, tally);
        // The next bundle asks the journal what is known.
        await tx.flush();
      }
      const format = [...new Set(checked.map((bundle) => bundle.format))].join(", ");
      return { source, format, ...tally.outcome, dryRun };
    },
    { dryRun },
  );
  if (documents.length > 0 && !dryRun) await syncFiles(session, NO_FILE);
  return report;
}
