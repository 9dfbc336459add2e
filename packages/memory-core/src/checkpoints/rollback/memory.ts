import { STATE } from "../../share/records.js";
import { findState } from "../../share/states.js";
import type { Reader } from "../../store/engine.js";
import type { Actor } from "../actor.js";
import type { MemoryRollback } from "../types.js";
import { planDocumentRollback } from "./documents.js";
import { planRecordRollback } from "./records.js";
import type { Rewind, RollbackPlan } from "./rewind.js";
import { planTaskRollback } from "./tasks.js";

export function nothingRolledBack(): MemoryRollback {
  return { reversed: [], kept: [] };
}

/** Works out the opposites of the changes made since `position`: state rolls back, history does not. */
export async function planMemoryRollback(
  reader: Reader,
  actor: Actor,
  { position, all }: { position: number; all: boolean },
): Promise<RollbackPlan> {
  const rewind: Rewind = {
    position,
    actor,
    action: "restore",
    covers: (entry) => all || entry.workspace === actor.workspace,
  };
  return planRewind(reader, rewind);
}

async function planRewind(reader: Reader, rewind: Rewind): Promise<RollbackPlan> {
  const plans = [
    await planTaskRollback(reader, rewind),
    await planRecordRollback(reader, rewind, STATE, findState),
    await planDocumentRollback(reader, rewind, "knowledge"),
  ];
  return {
    outcome: {
      reversed: plans.flatMap(({ outcome }) => outcome.reversed),
      kept: plans.flatMap(({ outcome }) => outcome.kept),
    },
    async apply(tx) {
      for (const plan of plans) await plan.apply(tx);
    },
  };
}
