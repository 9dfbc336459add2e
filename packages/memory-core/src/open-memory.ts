import { Memory } from "./memory.js";
import { openSession } from "./open-session.js";
import type { OpenOptions } from "./project/types.js";

/**
 * Finds a project's memory by the same rules as the commands. The store is made on first use.
 *
 * @example
 * const memory = await openMemory({ agent: "worker-1" });
 * const task = await memory.tasks.claim({ wait: true });
 * await memory.tasks.done(task.id, { token: task.token, result: "All tests pass." });
 * await memory.close();
 */
export async function openMemory(options: OpenOptions = {}): Promise<Memory> {
  return new Memory(await openSession(options));
}
