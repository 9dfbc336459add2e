import { describe, expect, it } from "vitest";
import { MAX_TEXT_BYTES } from "../input/limits.js";
import { entriesAfter } from "../store/journal.js";
import { idsOf, refusal, SECRET, withTasks } from "./fixture.test-support.js";
import type { NewTask } from "./types.js";

describe("add", () => {
  it.each<[string, Partial<NewTask>, string]>([
    ["a taken id", { id: "t" }, "ALREADY_EXISTS"],
    ["an id with white space", { id: "two words" }, "BAD_INPUT"],
    ["an id over 200 characters", { id: "x".repeat(201) }, "LIMIT_EXCEEDED"],
    ["a secret in an id", { id: SECRET }, "SECRET_IN_NAME"],
    ["a secret in a label", { labels: [SECRET] }, "SECRET_IN_NAME"],
    ["a secret in a path", { files: [`keys/${SECRET}`] }, "SECRET_IN_NAME"],
    ["a dependency with a carriage return", { dependsOn: ["t\r"] }, "BAD_INPUT"],
    ["a blank title", { title: " \n" }, "BAD_INPUT"],
    ["a body over 8 MiB", { body: "é".repeat(MAX_TEXT_BYTES / 2 + 1) }, "LIMIT_EXCEEDED"],
    ["a NUL character", { body: "a\0b" }, "BAD_INPUT"],
    ["a priority out of range", { priority: 5 }, "BAD_INPUT"],
    ["an unknown parent", { parent: "absent" }, "NOT_FOUND"],
    ["an unknown origin", { from: "absent" }, "NOT_FOUND"],
    ["a dependency on itself", { id: "u", dependsOn: ["u"] }, "CYCLE"],
  ])("refuses %s, and stores nothing", async (_, fields, code) => {
    const { tasks } = await withTasks({ t: {} });
    expect((await refusal(tasks.add({ title: "New", ...fields }))).code).toBe(code);
    expect(await idsOf(tasks.list())).toEqual(["t"]);
  });

  it("counts an id's length in characters", async () => {
    const { tasks } = await withTasks();
    const id = "🚂".repeat(200);
    await tasks.add({ id, title: "Long" });
    expect((await tasks.claim()).id).toBe(id);
  });

  it("names the dependencies that do not exist yet", async () => {
    const { tasks } = await withTasks({ t: {} });
    expect(await tasks.add({ title: "New", dependsOn: ["t", "later", "t", ""] })).toMatchObject({
      dependsOn: ["later", "t"],
      missing: ["later"],
    });
  });
});

describe("edit", () => {
  it("changes the given fields alone", async () => {
    const { tasks } = await withTasks({ epic: {}, t: { parent: "epic", body: "Kept", labels: ["old"] } });
    expect(await tasks.edit("t", { labels: ["new"], parent: null })).toMatchObject({
      body: "Kept",
      labels: ["new"],
      parent: null,
      unblocked: ["epic"],
    });
    expect((await refusal(tasks.edit("t", {}))).code).toBe("BAD_INPUT");
  });

  it("replaces secrets in every text before the journal sees them", async () => {
    const { scene, tasks } = await withTasks();
    const text = `Use ${SECRET}`;
    expect((await tasks.add({ id: "t", title: text, body: text })).redacted).toBe(2);
    expect((await tasks.edit("t", { body: `${text} again` })).redacted).toBe(1);
    expect((await tasks.note("t", text)).redacted).toBe(1);
    expect((await tasks.done("t", { result: text })).redacted).toBe(1);
    const journal = await (await scene.session()).read((reader) => entriesAfter(reader, 0, ["task", "note"]));
    expect(JSON.stringify([journal, await tasks.show("t")])).not.toContain(SECRET);
  });
});

describe("remove", () => {
  it("takes the task's notes and links with it, but never its children", async () => {
    const { tasks } = await withTasks({ epic: {}, t: { parent: "epic", dependsOn: ["x"] } });
    await tasks.note("t", "Old");
    expect((await refusal(tasks.remove("epic"))).code).toBe("TASK_BLOCKED");
    await tasks.remove("t");
    await tasks.add({ id: "t", title: "New" });
    expect(await tasks.show("t")).toMatchObject({ notes: [], dependsOn: [], ready: true });
  });
});

describe("list", () => {
  it("filters, and gives the true total", async () => {
    const { tasks, a } = await withTasks({ x: {}, y: {}, z: {} });
    await a.done("x");
    await a.claim("y");
    expect(await idsOf(tasks.list({ status: [] }))).toEqual(["y", "z"]);
    expect(await idsOf(tasks.list({ status: ["done"] }))).toEqual(["x"]);
    expect(await idsOf(tasks.list({ assignee: "agent-a" }))).toEqual(["y"]);
    expect(await tasks.list({ all: true, limit: 1 })).toMatchObject({ items: [{ id: "x" }], total: 3 });
    expect((await refusal(tasks.list({ limit: -1 }))).code).toBe("BAD_INPUT");
  });
});
