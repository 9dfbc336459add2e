import { MINUTE } from "../input/time.js";
import type { Transaction } from "./transaction.js";

/** Bookkeeping about one caller. It is no record, so the journal leaves it out. */
export interface AgentRow {
  name: string;
  workspace: string;
  lastSeenAt: number;
  /** How far into the journal its feed has been read. */
  feedPosition: number | null;
}

/** `lastSeenAt` is this coarse, which spares most commits a page. */
export const PRESENCE_STEP_MS = MINUTE / 2;

export async function notePresence({ db, caller, workspace, now }: Transaction): Promise<void> {
  await db
    .insertInto("agents")
    .values({ name: caller.name, workspace, lastSeenAt: now })
    .onConflict((conflict) =>
      conflict
        .column("name")
        .doUpdateSet({ workspace, lastSeenAt: now })
        .where((eb) =>
          eb.or([
            eb("agents.lastSeenAt", "<=", now - PRESENCE_STEP_MS),
            eb("agents.workspace", "<>", workspace),
          ]),
        ),
    )
    .execute();
}
