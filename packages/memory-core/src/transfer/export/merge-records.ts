import type { Fields } from "../../store/journal.js";
import { sameValue } from "../../store/record-kind.js";
import { IMPORT } from "../import/tally.js";
import { KINDS, type KindName } from "./kinds.js";
import { type Merge, NEWER_HERE, REMOVED_HERE } from "./merge.js";
import { pick } from "./rows.js";

interface Rule {
  /** The fields that a later change elsewhere may bring up to date. */
  changing?: readonly string[];
  /** Why a record that this memory lacks cannot join it, unless all of the export is being restored. */
  obstacle?(row: Fields, tasks: ReadonlySet<string>): string | false;
}

const ofAnotherJournal = (): string => "it points into the other memory's history";
const lacksTask = ({ task }: Fields, tasks: ReadonlySet<string>): string | false =>
  !tasks.has(task as string) && "its task is left out";

const RULES = {
  note: { obstacle: lacksTask },
  attempt: {
    obstacle: (row, tasks) => lacksTask(row, tasks) || (row.endedAt === null && "it had not ended"),
  },
  reservation: { obstacle: () => "it holds only where it was granted" },
  state: { changing: ["content", "archived", "updatedAt", "updatedBy"] },
  message: { changing: ["pending"] },
  receipt: {},
  decision: {},
  checkpoint: { obstacle: ofAnotherJournal },
  restore: { obstacle: ofAnotherJournal },
  upkeep: { obstacle: ofAnotherJournal },
} satisfies Record<
  Exclude<KindName, "task" | "dependency" | "document" | "workspace" | "synced" | "entry">,
  Rule
>;

/** Brings in the records that neither the graph nor a text merge has a say in. */
export async function mergeRecords(merge: Merge, tasks: ReadonlySet<string>): Promise<void> {
  const { tx } = merge;
  for (const [is, { changing = [], obstacle }] of Object.entries(RULES) as [KindName, Rule][]) {
    const { record } = KINDS[is];
    const stored = merge.stored(is);
    const fresh: Fields[] = [];
    for (const [id, { row }] of merge.lines(is)) {
      const ours = stored.get(id);
      if (ours === undefined) {
        const reason = merge.hasHad(is, id) ? REMOVED_HERE : !merge.isRestore && obstacle?.(row, tasks);
        if (reason) merge.skip(is, id, reason);
        else fresh.push(row);
      } else if (sameValue(pick(ours, changing), pick(row, changing))) merge.unchanged++;
      else if (merge.isNewerThere(is, id, changing)) {
        const stamp = typeof ours.version === "number" ? { version: ours.version + 1 } : {};
        await tx.update(record, IMPORT, ours, pick(row, changing), stamp);
        merge.count("changed", is);
      } else merge.skip(is, id, NEWER_HERE);
    }
    await tx.insertAll(record, IMPORT, fresh);
    merge.count("added", is, fresh.length);
  }
}
