// Makes five writes for each task id on a line of standard input, then answers the line.
import { createInterface } from "node:readline";
import { openMemory } from "../../packages/memory-core/dist/index.mjs";

const memory = await openMemory();
for await (const line of createInterface({ input: process.stdin })) {
  for (const id of line.split(" ")) {
    await memory.tasks.add({ id, title: "A follow-up" });
    await memory.tasks.claim(id);
    await memory.tasks.done(id, { result: "It works." });
    await memory.decisions.log({ topic: id, decision: "Do it", reasoning: "It is best" });
    await memory.share.send({ to: "all", text: "The schema has changed." });
  }
  console.log("done");
}
await memory.close();
