import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { YardmasterError } from "../errors.js";
import { MAX_TEXT_BYTES } from "../input/limits.js";
import { type Limited, type Listing, rowLimit } from "../input/listing.js";
import { isoTime } from "../input/time.js";
import { LOCAL_FOLDER } from "../project/memory-folder.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import { requireTask } from "../tasks/lookup.js";
import type { TaskRecord } from "../tasks/records.js";
import type { AttemptRecord } from "./records.js";
import type { Attempt } from "./types.js";

export function logFile(memoryFolder: string, attemptId: string): string {
  return join(memoryFolder, LOCAL_FOLDER, "logs", `${encodeURIComponent(attemptId)}.log`);
}

/** A task that was removed may have had the same id. */
export function attemptsOf({ db }: Reader, task: TaskRecord): Promise<AttemptRecord[]> {
  return db
    .selectFrom("attempts")
    .selectAll()
    .where("task", "=", task.id)
    .where("startedAt", ">=", task.createdAt)
    .orderBy("number")
    .execute();
}

export function requireAttempt({ db }: Reader, id: string): Promise<AttemptRecord> {
  return db.selectFrom("attempts").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
}

/** A task's latest attempts with their output, oldest first. */
export async function taskLog(
  session: Session,
  id: string,
  options: Limited & { attempt?: number },
): Promise<Listing<Attempt>> {
  const all = await session.read(async (reader) => attemptsOf(reader, await requireTask(reader, id)));
  const wanted = all.filter(({ number }) => number === (options.attempt ?? number));
  if (options.attempt !== undefined && wanted.length === 0) {
    throw new YardmasterError(
      "NOT_FOUND",
      `${id} has no attempt ${options.attempt}.`,
      `It has had ${all.length}.`,
    );
  }
  const items = wanted
    .slice(-rowLimit(options, 10))
    .map(({ id, task, number, agent, startedAt, endedAt, outcome, cause, branch }) => {
      const output = endOfFile(logFile(session.setting.location.folder, id));
      return {
        id,
        task,
        number,
        agent,
        startedAt: isoTime(startedAt),
        endedAt: isoTime(endedAt),
        outcome,
        cause,
        branch,
        output,
      };
    });
  return { items, total: wanted.length };
}

function endOfFile(file: string): string {
  if (!existsSync(file)) return "";
  const descriptor = openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.alloc(Math.min(size, MAX_TEXT_BYTES));
    readSync(descriptor, bytes, 0, bytes.length, size - bytes.length);
    return (
      (size > bytes.length ? `[The start is left out; all of it is in ${file}]\n` : "") + bytes.toString()
    );
  } finally {
    closeSync(descriptor);
  }
}
