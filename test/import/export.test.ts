import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

it("restores every kind of record on another machine, to an identical export", async () => {
  const [here, there] = [new Sandbox(), new Sandbox()];
  here.repository();
  here.write("state.md", "busy");
  await here.json(["tasks", "add", "ran", "Run"]);
  await here.run(["tasks", "run", "--", process.execPath, "-e", "0"]);
  const answers = await here.batch(
    [
      ["checkpoint", "save", "start"],
      ["checkpoint", "restore", "start"],
      ["tasks", "add", "a", "First", "--label", "x", "--files", "src/**"],
      ["tasks", "add", "b", "Second", "a"],
      ["tasks", "note", "a", "A note"],
      ["tasks", "claim", "a"],
      ["tasks", "reserve", "docs/**"],
      ["decision", "log", "db", "SQLite", "One file"],
      ["knowledge", "set", "build", "Use make."],
      ["knowledge", "set", "build", "Then test."],
      ["share", "write", "agent-a", "state.md"],
      ["share", "send", "all", "Hello", "--agent", "agent-b"],
      ["share", "ack", "--all"],
      ["context", "handoff", "create", "next"],
      ["context", "daily"],
      ["sync"],
    ],
    { agent: "agent-a" },
  );
  expect(answers.filter(({ error }) => error)).toEqual([]);
  const { stdout } = await here.run(["export"]);
  const kinds =
    "task dependency note attempt reservation state message receipt decision document checkpoint restore workspace synced entry";
  for (const is of kinds.split(" ")) expect(stdout).toContain(`\n{"is":"${is}"`);

  expect(
    await there.json(["import", there.write("backup.jsonl", stdout)], { agent: "agent-c" }),
  ).toMatchObject({ leftOut: [] });
  expect((await there.json(["knowledge", "get", "build"])).file).toMatch(/project_build\.md$/);
  expect((await there.json(["knowledge", "search", "make"])).total).toBe(1);
  expect((await there.run(["export"])).stdout).toBe(stdout);

  const fresh = { env: { YD_MEMORY: here.path("../restored") } };
  await here.json(["import", there.path("backup.jsonl")], fresh);
  expect((await here.run(["export"], fresh)).stdout).toBe(stdout);
  expect((await here.json(["checkpoint", "list"], fresh)).total).toBe(
    (await here.json(["checkpoint", "list"])).total,
  );
  await here.json(["checkpoint", "save"], fresh);
});
