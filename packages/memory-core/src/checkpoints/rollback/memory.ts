import type { Transaction } from "../../store/transaction.js";
import type { MemoryRollback } from "../types.js";
import type { Rewind } from "./rewind.js";
import { rollBackTasks } from "./tasks.js";

export const NOTHING_ROLLED_BACK: MemoryRollback = { reversed: [], kept: [] };

/** Appends the opposites of the changes made since `position`: state rolls back, history does not. */
export async function rollBackMemory(
  tx: Transaction,
  position: number,
  { all }: { all: boolean },
): Promise<MemoryRollback> {
  const rewind: Rewind = {
    position,
    action: "restore",
    covers: (entry) => all || entry.workspace === tx.workspace,
  };
  return rollBackTasks(tx, rewind);
}
