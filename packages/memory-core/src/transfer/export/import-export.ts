import type { Session } from "../../session.js";
import type { Written } from "../../written.js";
import { COUNTED } from "../import/tally.js";
import type { ImportCounts, ImportedKind, ImportOptions, ImportReport, LeftOut } from "../types.js";
import { refuseBadLines } from "./json-lines.js";
import type { Skipped } from "./merge.js";
import { readExport } from "./read-export.js";
import { takeExport } from "./take-export.js";

export { isExport } from "./read-export.js";

const COUNTED_AS: Partial<Record<string, ImportedKind>> = {
  task: "tasks",
  dependency: "dependencies",
  note: "notes",
  decision: "decisions",
  ...COUNTED,
  state: "states",
  message: "messages",
};

export async function importExport(
  session: Session,
  path: string,
  { dryRun = false, skipUnreadable = false }: ImportOptions = {},
): Promise<Written<ImportReport>> {
  const source = await readExport(path);
  if (!skipUnreadable)
    refuseBadLines(
      path,
      source.unreadable,
      "Nothing was imported. Mend these lines, or add --skip-unreadable.",
    );
  const { added, changed, unchanged, skipped } = await takeExport(session, source, dryRun);
  const unreadable = source.unreadable.map(
    ({ line, reason }): LeftOut => ({ what: "record", id: `line ${line}`, reason, line }),
  );
  return {
    source: path,
    format: "Yardmaster export",
    added: { tasks: 0, dependencies: 0, ...countsOf(added) },
    changed: countsOf(changed),
    alreadyKnown: unchanged,
    leftOut: [...unreadable, ...skipped.map(leftOutOf)].sort((a, b) => a.line - b.line),
    dryRun,
    ...(source.redacted > 0 && { redacted: source.redacted }),
  };
}

function countsOf(byKind: Partial<Record<string, number>>): ImportCounts {
  const counts: ImportCounts = {};
  for (const [kind, number = 0] of Object.entries(byKind)) {
    const counted = COUNTED_AS[kind] ?? "otherRecords";
    counts[counted] = (counts[counted] ?? 0) + number;
  }
  return counts;
}

function leftOutOf({ is, id, line, reason }: Skipped): LeftOut {
  if (is === "task") return { what: "task", id, reason, line };
  if (is === "dependency") return { what: "edge", id: id.replace(" ", " -> "), reason, line };
  return { what: "record", id: is === "document" ? id : `${is} ${id}`, reason, line };
}
