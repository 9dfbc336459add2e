import { expect, it } from "vitest";
import { storeFile } from "../project/memory-folder.js";
import { refusal, withTasks } from "../tasks/fixture.test-support.js";
import { Connection } from "./sqlite/connection.js";

it("tells when the store stops and starts answering, and ends only when asked to", async () => {
  const { scene, memory, tasks } = await withTasks({ t: {} });
  const ending = new AbortController();
  const changes = memory.changes({ signal: ending.signal });
  const change = { done: false };
  expect(await changes.next()).toMatchObject(change);

  const other = new Connection(storeFile(scene.memoryFolder));
  const format = other.value<number>("pragma user_version");
  other.exec(`pragma user_version = ${format + 1}`);
  expect(await changes.next()).toMatchObject(change);
  expect((await refusal(tasks.graph())).code).toBe("STORE_TOO_NEW");
  other.exec(`pragma user_version = ${format}`);
  other.close();
  expect(await changes.next()).toMatchObject(change);

  const last = changes.next();
  ending.abort();
  expect(await last).toMatchObject({ done: true });
});
