import { basename } from "node:path";
import type { DocumentKind } from "../../documents/records.js";
import { redactSecrets } from "../../secrets/redact.js";
import type { ImportedKind, ImportReport, LeftOut } from "../types.js";
import type { CheckedBundle } from "./check.js";

/** The journal's action for what an import writes. Any other action means that a record was touched here. */
export const IMPORT = "import";

export const REASONS = {
  touched: "it has been changed here since",
  removed: "it was removed here",
  older: "the version here is newer",
  personal: "user entries stay on this machine, unless config.yaml has share-with-server: user",
} as const;

/** What a report calls each kind of document. */
export const COUNTED: Record<DocumentKind, ImportedKind> = {
  knowledge: "knowledge",
  pitfall: "pitfalls",
  module: "modules",
  conversation: "conversations",
  daily: "dailyNotes",
  handoff: "handoffs",
};

/** What an import has done so far. */
export class Tally {
  readonly outcome: Required<Omit<ImportReport, "source" | "format" | "dryRun">> = {
    added: { tasks: 0, dependencies: 0 },
    changed: {},
    alreadyKnown: 0,
    renamed: [],
    leftOut: [],
  };

  count(how: "added" | "changed", kind: ImportedKind, count = 1): void {
    if (count > 0) this.outcome[how][kind] = (this.outcome[how][kind] ?? 0) + count;
  }

  known(count = 1): void {
    this.outcome.alreadyKnown += count;
  }

  arrivedAs(from: string, to: string): void {
    if (from !== to) this.outcome.renamed.push({ from, to });
  }

  leaveOut(
    what: LeftOut["what"],
    id: string,
    reason: string,
    { file, line }: Pick<LeftOut, "file" | "line">,
  ): void {
    this.outcome.leftOut.push({
      what,
      id: redactSecrets(id).text,
      reason: redactSecrets(reason).text,
      file,
      line,
    });
  }

  /** Reports what reading the source left behind. */
  noteUnused({ leftOut, unreadable }: CheckedBundle): void {
    for (const item of leftOut) this.leaveOut(item.what, item.id, item.reason, item);
    for (const item of unreadable)
      this.leaveOut("record", basename(item.file), `unreadable: ${item.reason}`, item);
  }
}
