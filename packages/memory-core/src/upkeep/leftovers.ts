import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { STORE_FOLDER } from "../checkpoints/files/object-store.js";
import { pruneCheckpoints } from "../checkpoints/prune.js";
import { DAY } from "../input/time.js";
import { logFile } from "../runner/attempts.js";
import type { Session } from "../session.js";
import type { PruneReport } from "./types.js";

/** A restore can bring a removed task back, so its logs get some grace. */
const GRACE_MS = 30 * DAY;

/** Deletes the files on this machine that no record refers to. */
export async function dropLeftovers(
  session: Session,
  dryRun: boolean,
): Promise<Pick<PruneReport, "logs" | "bytesFreed">> {
  const logs = await orphanedLogs(session);
  if (dryRun) return { logs, bytesFreed: 0 };
  for (const log of logs) rmSync(log, { force: true });
  if (!existsSync(join(session.setting.location.folder, STORE_FOLDER))) return { logs, bytesFreed: 0 };
  const { bytesFreed } = await pruneCheckpoints(session, { keep: Number.MAX_SAFE_INTEGER });
  return { logs, bytesFreed };
}

async function orphanedLogs(session: Session): Promise<string[]> {
  const { folder } = session.setting.location;
  const logs = dirname(logFile(folder, ""));
  // Listed before the store is read, so that the log of an attempt that starts meanwhile is not among them.
  const files = existsSync(logs) ? readdirSync(logs).filter((name) => name.endsWith(".log")) : [];
  const attempts = await session.read(({ db, now }) =>
    db
      .selectFrom("attempts")
      .select("id")
      .where((eb) =>
        eb.or([eb("task", "in", db.selectFrom("tasks").select("id")), eb("startedAt", ">", now - GRACE_MS)]),
      )
      .execute(),
  );
  const wanted = new Set(attempts.map(({ id }) => logFile(folder, id)));
  return files.map((name) => join(logs, name)).filter((file) => !wanted.has(file));
}
