import { NEVER } from "../input/time.js";
import type { Reader } from "../store/engine.js";

/**
 * When a waiting claim should look again even if nobody writes. Undefined if no work is under way:
 * deferred and stuck tasks keep no one waiting.
 * @param filesFreeAt when a hold on a ready task's files runs out
 */
export async function nextChance({ db, now }: Reader, filesFreeAt?: number): Promise<number | undefined> {
  const earliest = async (
    column: "leaseExpiresAt" | "readyAt",
    tasks = db.selectFrom("tasks"),
  ): Promise<number | null> =>
    (
      await tasks
        .select((eb) => eb.fn.min(column).as("time"))
        .where(column, ">", now)
        .executeTakeFirstOrThrow()
    ).time;

  const leaseEnds = await earliest("leaseExpiresAt", db.selectFrom("tasks").where("status", "=", "claimed"));
  const inReview = await db
    .selectFrom("tasks")
    .select("id")
    .where("status", "=", "review")
    .limit(1)
    .executeTakeFirst();
  if (leaseEnds === null && inReview === undefined && filesFreeAt === undefined) return undefined;
  return Math.min(leaseEnds ?? NEVER, filesFreeAt ?? NEVER, (await earliest("readyAt")) ?? NEVER);
}
