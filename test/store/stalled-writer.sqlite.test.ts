import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { expect, it } from "vitest";
import { backUp } from "../../packages/memory-core/src/store/sqlite/back-up.js";
import { Sandbox } from "../support/sandbox.js";

const { DatabaseSync } = createRequire(import.meta.url)("@photostructure/sqlite");
const SQLITE_BUSY = 5;

/** Each write of a shared state reads its version and adds one, which makes it a counter. */
const INCREMENT = ["share", "write", "counter", "state.md"];

async function withBusyWriter() {
  const box = new Sandbox();
  box.env.YD_MEMORY = box.path("../memory");
  box.write("state.md", "busy");
  const writer = box.start(["batch"]);
  const acknowledged: number[] = [];
  const answers = createInterface({ input: writer.stdout });
  const next = () => writer.stdin.writable && writer.stdin.write(`${JSON.stringify(INCREMENT)}\n`);
  answers.on("line", (line) => acknowledged.push(JSON.parse(line).version) && next());
  const ended = new Promise((resolve) => answers.on("close", resolve));
  for (let ahead = 0; ahead < 10; ahead++) next();
  await expect.poll(() => acknowledged.length, { timeout: 60_000 }).toBeGreaterThan(0);
  return { box, writer, acknowledged, ended, file: box.path("../memory/yardmaster.db") };
}

function isBeingWritten(file: string) {
  const store = new DatabaseSync(file);
  try {
    store.exec("begin immediate");
    return false;
  } catch (error) {
    if (error.errcode % 256 !== SQLITE_BUSY) throw error;
    return true;
  } finally {
    store.close();
  }
}

it.skipIf(process.platform === "win32").each([
  ["resumed", "SIGCONT", 0],
  // Its last write may have been committed and never answered.
  ["killed", "SIGKILL", 1],
])("counts each waiting writer once when one that froze in a write is %s", async (_, signal, unanswered) => {
  const { box, writer, acknowledged, ended, file } = await withBusyWriter();
  do {
    writer.kill("SIGCONT");
    await pause(5);
    writer.kill("SIGSTOP");
    await pause(30);
  } while (!isBeingWritten(file));

  const waiters = Array.from({ length: 8 }, () => box.json(INCREMENT));
  await pause(400);
  writer.stdin.end();
  writer.kill(signal);
  const [answers] = await Promise.all([Promise.all(waiters), ended]);

  const versions = [...acknowledged, ...answers.map(({ version }) => version)];
  expect(versions).not.toContain(undefined);
  expect(new Set(versions).size).toBe(versions.length);
  const { version } = await box.json(["share", "read", "counter"]);
  expect(version - versions.length).toBeOneOf([0, unanswered]);
});

it("backs up a state that once was, with all that was acknowledged, while another process writes", async () => {
  const { box, acknowledged, file } = await withBusyWriter();
  for (let round = 0; round < 5; round++) {
    const atLeast = acknowledged.length;
    backUp(file, box.path("copy.db"));
    const copy = new DatabaseSync(box.path("copy.db"));
    const value = (sql: string) => Object.values(copy.prepare(sql).get())[0];
    expect(value("pragma integrity_check")).toBe("ok");
    expect(value("select version from states")).toBeGreaterThanOrEqual(atLeast);
    expect(value("select version from states")).toBe(
      value("select count(*) from journal where kind = 'state'"),
    );
    copy.close();
    await pause(10);
  }
});
