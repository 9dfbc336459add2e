// One machine of a fleet. Once told to go, it claims and finishes tasks, and prints each one that was acknowledged.
import { once } from "node:events";
import { openMemory } from "../../packages/memory-core/dist/index.mjs";

let freezeAt = Number(process.env.FREEZE_AT);
const memory = await openMemory();
await memory.tasks.status();
console.log("ready");
await once(process.stdin, "data");

for (;;) {
  const task = await memory.tasks.claim({ wait: true }).catch((error) => {
    if (error.code !== "NOTHING_TO_CLAIM") throw error;
  });
  if (task === undefined) break;
  const done = memory.tasks.done(task.id, { token: task.token, result: memory.caller.name });
  if (--freezeAt === 0) {
    // The transaction's opening is on its way by then, so the server grants it the project's turn.
    setImmediate(() => process.kill(process.pid, "SIGSTOP"));
    freezeAt = Number.NaN;
  }
  await done;
  console.log(task.id);
}
await memory.close();
process.stdin.destroy();
