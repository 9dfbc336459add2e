import { MINUTE } from "../input/time.js";
import { processName } from "../project/agent-process.js";
import type { Transaction } from "./transaction.js";

/** Bookkeeping about one caller. It is no record, so the journal leaves it out. */
export interface AgentRow {
  name: string;
  workspace: string;
  lastSeenAt: number;
  /** How far into the journal its feed has been read. */
  feedPosition: number | null;
  /** The module that it last worked on. */
  module: string | null;
  /** Its process, by which a later agent can tell that it has gone. */
  process: string | null;
  /** Until when a later agent in its workspace may take over its messages. */
  parkedUntil: number | null;
}

/** `lastSeenAt` is this coarse, which spares most commits a page. */
export const PRESENCE_STEP_MS = MINUTE / 2;

export async function notePresence({ db, caller, workspace, now }: Transaction): Promise<void> {
  const seen = { workspace, lastSeenAt: now, process: processName(caller.pid ?? null) ?? null };
  await db
    .insertInto("agents")
    .values({ name: caller.name, ...seen })
    .onConflict((conflict) =>
      conflict
        .column("name")
        .doUpdateSet(seen)
        .where((eb) =>
          eb.or([
            eb("agents.lastSeenAt", "<=", now - PRESENCE_STEP_MS),
            eb("agents.workspace", "<>", workspace),
          ]),
        ),
    )
    .execute();
}
