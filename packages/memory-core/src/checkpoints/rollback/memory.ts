import type { Reader } from "../../store/engine.js";
import type { Actor } from "../actor.js";
import type { MemoryRollback } from "../types.js";
import type { RollbackPlan } from "./rewind.js";
import { planTaskRollback } from "./tasks.js";

export function nothingRolledBack(): MemoryRollback {
  return { reversed: [], kept: [] };
}

/** Works out the opposites of the changes made since `position`: state rolls back, history does not. */
export function planMemoryRollback(
  reader: Reader,
  actor: Actor,
  { position, all }: { position: number; all: boolean },
): Promise<RollbackPlan> {
  return planTaskRollback(reader, {
    position,
    actor,
    action: "restore",
    covers: (entry) => all || entry.workspace === actor.workspace,
  });
}
