import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { outcomeOf, Sandbox } from "../support/sandbox.js";

describe("a failure", () => {
  it.each([
    [1, "FOLDER_UNWRITABLE", ["tasks", "list"], { YD_MEMORY: "file/memory" }],
    [2, "BAD_INPUT", ["tasks", "list", "--limit", "few"], {}],
    [2, "BAD_INPUT", ["tasks", "lsit"], {}],
    [3, "TASK_CLAIMED", ["tasks", "claim", "t1"], {}],
    [4, "NOT_FOUND", ["tasks", "show", "t2"], {}],
    [5, "NOTHING_TO_CLAIM", ["tasks", "claim"], {}],
  ])("exits %d for %s in every form of output", async (status, code, words, env) => {
    const box = new Sandbox();
    box.write("file", "");
    await box.batch([
      ["tasks", "add", "t1", "One"],
      ["tasks", "claim", "t1", "agent-a"],
    ]);
    const [text, json, quiet] = await Promise.all(
      [[], ["--json"], ["--quiet"]].map((flags) => box.run([...words, ...flags], { env })),
    );

    expect(json).toMatchObject({ status, stderr: "" });
    expect(json.json).toEqual({ error: { code, message: expect.any(String), hint: expect.any(String) } });
    const { message, hint } = json.json.error;
    expect(text).toMatchObject({ status, stdout: "", stderr: `error: ${message}\nhint: ${hint}\n` });
    expect(quiet).toMatchObject({ status, stdout: "", stderr: status === 5 ? "" : text.stderr });
  });
});

describe("a list", () => {
  it("that is empty is a success with no lines", async () => {
    const box = new Sandbox();
    expect(await box.run(["tasks", "list"])).toMatchObject({ status: 0, stdout: "" });
    expect(await box.json(["tasks", "list"])).toEqual({ items: [], total: 0 });
  });

  it("tells its true total when capped, and reaches a slow reader whole", async () => {
    const box = new Sandbox();
    const body = "語".repeat(6000);
    await box.batch(
      Array.from({ length: 130 }, (_, at) => ["tasks", "add", `t${at}`, "Work", "--body", body]),
    );

    const capped = await box.json(["tasks", "list", "--limit", "20"]);
    expect([capped.items.length, capped.total]).toEqual([20, 130]);
    expect(await box.run(["tasks", "list", "--limit", "2"])).toMatchObject({
      stdout: "t0\tready\tP2\t\tWork\nt1\tready\tP2\t\tWork\n",
      stderr: "Showing 2 of 130. --limit 0 shows all.\n",
    });

    const slow = box.start(["tasks", "list", "--limit", "0", "--json"]);
    await once(slow.stdout, "readable");
    await pause(200);
    expect((await outcomeOf(slow)).json.items.map((task) => task.body)).toEqual(Array(130).fill(body));

    const abandoned = box.start(["tasks", "list", "--limit", "0", "--json"]);
    await once(abandoned.stdout, "readable");
    abandoned.stdout.destroy();
    expect(await once(abandoned, "exit")).toEqual([0, null]);
  });
});

it("prints only ids with --quiet", async () => {
  const box = new Sandbox();
  const quietly = async (...words: string[]) => (await box.run([...words, "--quiet"])).stdout;
  expect(await quietly("tasks", "add", "t1", "One")).toBe("t1\n");
  const made = await quietly("tasks", "add", "Two");
  expect(made).toMatch(/^t-\w+\n$/);
  expect(await quietly("tasks", "next")).toBe(`t1\n${made}`);
  expect(await quietly("tasks", "claim")).toBe("t1\n");
  expect(await quietly("decision", "log", "db", "SQLite", "One file")).toMatch(/^d-\w+\n$/);
});

it("spells out stored terminal escapes wherever they are shown", async () => {
  const box = new Sandbox();
  const text = "a\u001b]0;title\u0007\u009b2J\rb";
  await box.batch([
    ["tasks", "add", "t1", text, "--body", text],
    ["tasks", "note", "t1", text],
    ["tasks", "fail", "t1", text],
    ["decision", "log", "db", text, text, "--task", "t1"],
  ]);
  const views = [
    "tasks list",
    "tasks show t1",
    "tasks status",
    "tasks graph",
    "tasks graph --format=dot",
    "decision list",
    "decision show db",
    "decision export",
    `tasks ${text}`,
  ];
  for (const { stdout, stderr } of await Promise.all(views.map((view) => box.run(view.split(" "))))) {
    expect(stdout + stderr).toContain("u001b");
    expect(stdout + stderr).not.toMatch(/(?![\n\t])\p{Cc}/u);
  }
  expect(await box.json(["tasks", "show", "t1"])).toMatchObject({ title: text });
});
