import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { connect } from "./connect.js";

it("refuses an argument that it would pass over, and does nothing", async () => {
  const { call } = await connect(new Sandbox());
  await call("tasks", { action: "add", id: "api", title: "Build the API" });
  await call("save_context", { newPitfall: { problem: "Slow", solution: "Cache it" } });
  const calls = [
    ["tasks", { action: "add", title: "Ship it", text: "The details" }, "text"],
    ["tasks", { action: "claim", id: "api", files: ["api/**"] }, "files"],
    ["tasks", { action: "edit", id: "api", title: "Renamed", dependsOn: ["db"] }, "dependsOn"],
    ["checkpoints", { action: "save", dryRun: true }, "dryRun"],
    ["checkpoints", { action: "undo", paths: ["a.ts"] }, "paths"],
    ["share", { action: "ack" }, "ids"],
    ["delete_data", { type: "project", id: "another" }, "another"],
  ] as const;
  for (const [name, input, cause] of calls) {
    await expect(call(name, input)).rejects.toMatchObject({
      code: "BAD_INPUT",
      message: expect.stringContaining(cause),
    });
  }
  expect((await call("tasks", { action: "list" })).items).toMatchObject([
    { title: "Build the API", status: "open" },
  ]);
  expect((await call("list_pitfalls")).total).toBe(1);
});

it("takes blank arguments as left out", async () => {
  const { call } = await connect(new Sandbox());
  await call("save_context", { project: "", session: { note: "OAuth works now.", nextSteps: null } });
  expect(await call("load_context", { project: "", task: "" })).toContain("OAuth works now.");
  await call("tasks", { action: "add", id: "api", title: "Build the API", review: false });
  expect(await call("tasks", { action: "claim", id: "", body: "", files: [] })).toMatchObject({ id: "api" });
});

it("carries out each action on tasks, shared state and knowledge", async () => {
  const { call } = await connect(new Sandbox());
  const task = (action: string, input: object = {}) => call("tasks", { action, id: "api", ...input });
  await task("add", { title: "Build the API", labels: ["web", "v2"] });
  expect(await task("depend", { dependsOn: ["db"] })).toMatchObject({ ready: false });
  expect(await task("undepend", { dependsOn: ["db"] })).toMatchObject({ ready: true });
  expect(await task("edit", { priority: 0 })).toMatchObject({ priority: 0, labels: ["web", "v2"] });
  await task("claim");
  expect(await task("reserve", { files: ["api/**"] })).toMatchObject({ items: [{ task: "api" }] });
  expect(await call("tasks", { action: "unreserve" })).toMatchObject({ total: 1 });
  expect(await task("fail", { text: "No schema" })).toMatchObject({ status: "failed", result: "No schema" });

  await call("share", { action: "write", text: "Half way" });
  expect(await call("share", { action: "read", agent: "agent-a" })).toMatchObject({ content: "Half way" });
  await call("knowledge", { action: "set", topic: "cache", text: "Cleared at deploy." });
  await call("knowledge", { action: "forget", topic: "cache" });
  await call("knowledge", { action: "remember", topic: "cache" });
  expect((await call("knowledge", { action: "list" })).total).toBe(1);
});

it("gives long records whole, page by page", async () => {
  const box = new Sandbox();
  const long = `${'"a"\t\\😀 '.repeat(3000)}end`;
  const texts = Array.from({ length: 7 }, (_, n) => `${`word${n} `.repeat(900)}end`);
  await box.batch(
    [
      ["tasks", "add", "api", "Build the API", "--body", long],
      ["decision", "log", "money", "Round half-even", long],
      ...texts.flatMap((text) => [
        ["tasks", "note", "api", text],
        ["share", "send", "agent-a", text],
      ]),
    ],
    { agent: "agent-b" },
  );
  const { call, raw } = await connect(box);
  const pages = async (name: string, input: object, offset = 0): ReturnType<typeof call> => {
    const page = await call(name, { ...input, offset });
    expect(JSON.stringify(page).length).toBeLessThanOrEqual(12_000);
    return [page, ...(page.nextOffset ? await pages(name, input, page.nextOffset) : [])];
  };
  const joined = async (name: string, input: object, key: string) =>
    (await pages(name, input)).flatMap((page: Record<string, unknown>) => page[key]);

  expect((await joined("tasks", { action: "show", id: "api" }, "body")).join("")).toBe(long);
  expect((await joined("decisions", { action: "show", topic: "money" }, "reasoning")).join("")).toBe(long);
  const whole = texts.map((text) => ({ text }));
  expect(await joined("tasks", { action: "notes", id: "api" }, "items")).toMatchObject(whole);
  expect(await joined("share", { action: "inbox" }, "items")).toMatchObject(whole);
  await call("save_context", { newPitfall: { problem: "Slow", solution: texts[0] } });
  expect((await call("list_pitfalls")).items).toMatchObject([{ solution: texts[0] }]);

  await call("export_handoff", { summary: "line one\n".repeat(1500) });
  expect((await raw("load_context", { resume: true })).text.length).toBeLessThanOrEqual(12_000);
  const files = Array.from({ length: 500 }, (_, n) => `src/file-${n}.ts`);
  expect((await raw("tasks", { action: "reserve", files })).text.length).toBeLessThanOrEqual(12_000);
});
