import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, it } from "vitest";
import { outcomeOf, Sandbox } from "../support/sandbox.js";

it("grants one glob to one of eight racing processes, and tells the rest who", async () => {
  const sandbox = new Sandbox();
  const runs = await Promise.all(
    Array.from({ length: 8 }, (_, n) =>
      sandbox.run(["--json", "tasks", "reserve", `own-${n}`, "lib/**"], { agent: `agent-${n}` }),
    ),
  );
  expect(runs.map(({ status }) => status).sort()).toEqual([0, ...Array(7).fill(3)]);
  const winner = runs.findIndex(({ status }) => status === 0);
  for (const { json } of runs.toSpliced(winner, 1)) expect(json.error.message).toContain(`agent-${winner}`);
  const { items } = await sandbox.json(["share", "who"]);
  expect(items.flatMap(({ files }: { files: unknown[] }) => files)).toMatchObject([
    { id: "lib/**" },
    { id: `own-${winner}` },
  ]);
});

it("reads a state back byte for byte, from a file or from standard input", async () => {
  const sandbox = new Sandbox();
  const content = "\uFEFFone\r\n\ttwo \u001b[1m\r\n\r\nno final newline";
  await sandbox.json(["share", "write", "filed", sandbox.write("state.md", content)]);
  await sandbox.json(["share", "write", "piped", "-"], { input: content });
  for (const agent of ["filed", "piped"]) {
    const { stdout } = sandbox.start(["read", agent], { command: "agent-share" });
    expect(Buffer.concat(await stdout.toArray())).toEqual(Buffer.from(content));
  }
});

it("wakes a waiting inbox in a worktree, and keeps the message until it is acknowledged", async () => {
  const sandbox = new Sandbox();
  sandbox.repository();
  sandbox.git(["worktree", "add", "../api"]);
  const reader = { agent: "agent-b", cwd: "../api" };
  const waiting = outcomeOf(sandbox.start(["--json", "share", "inbox", "--wait"], reader));
  const { id } = await sandbox.json(["share", "send", "api", "Hello"], { agent: "agent-a" });
  expect((await waiting).json.items).toMatchObject([{ id, text: "Hello" }]);
  const answers = await sandbox.batch(
    [
      ["share", "inbox"],
      ["share", "ack", id],
      ["share", "inbox"],
    ],
    reader,
  );
  expect(answers.map(({ total }) => total)).toEqual([1, 1, 0]);
});

it("streams the feed, a value a line, until it is interrupted", async () => {
  const sandbox = new Sandbox();
  const follower = sandbox.start(["--json", "share", "feed", "--follow"], { agent: "agent-a" });
  const lines = createInterface({ input: follower.stdout })[Symbol.asyncIterator]();
  for (const id of ["t", "u"]) {
    await sandbox.json(["tasks", "add", id, "Task"], { agent: "agent-b" });
    expect(JSON.parse((await lines.next()).value)).toMatchObject({ agent: "agent-b", record: id });
  }
  follower.kill("SIGINT");
  await once(follower, "exit");
  expect((await lines.next()).done).toBe(true);
});
