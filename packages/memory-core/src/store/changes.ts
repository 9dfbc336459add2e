import { setTimeout as pause } from "node:timers/promises";
import { SECOND } from "../input/time.js";
import type { Session } from "../session.js";

const RETRY_MS = SECOND;
const OUT_OF_REACH = null;

/**
 * Yields at once, and then whenever a read may give another answer than before: after a commit, and when the
 * store stops or starts answering. It throws nothing, since the follower's own reads report the cause.
 */
export async function* followChanges(session: Session, signal: AbortSignal): AsyncGenerator<void> {
  const revisionAfter = async (last: string | null | undefined): Promise<string> => {
    if (last === OUT_OF_REACH) await pause(RETRY_MS, undefined, { signal });
    else if (last !== undefined) await session.changedSince(last, { timeoutMs: Infinity, signal });
    signal.throwIfAborted();
    return session.read(async ({ revision }) => revision);
  };
  for (let last: string | null | undefined; ; ) {
    const revision = await revisionAfter(last).catch(() => OUT_OF_REACH);
    if (signal.aborted) return;
    if (revision !== last) yield;
    last = revision;
  }
}
