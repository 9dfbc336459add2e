import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const page = (fields: string, body = "") => `---\n${fields}\n---\n\n${body}\n`;
const TASK_MASTER = ".taskmaster/tasks/tasks.json";

describe("yd import", () => {
  it("brings in every graph in a project, which a run then works off", async () => {
    const box = new Sandbox();
    box.write(
      ".beads/issues.jsonl",
      '{"id":"bd-a","title":"A","comments":[{"author":"agent-a","text":"Seen"}]}',
    );
    const subtasks = [
      { id: 1, title: "First" },
      { id: 2, title: "Second", dependencies: [1] },
    ];
    const tasks = [
      { id: 1, title: "One", dependencies: ["2"] },
      { id: "2", title: "Two", dependencies: [1], subtasks },
    ];
    box.write(TASK_MASTER, JSON.stringify({ master: { tasks } }));
    box.write("backlog/completed/task-1 - Old.md", page("id: TASK-1\ntitle: Old"));
    box.write(
      "backlog/tasks/task-2 - New.md",
      `\ufeff${page("assignee: @agent-a\ndependencies: [task-001]").replaceAll("\n", "\r\n")}`,
    );
    box.write(
      "backlog/decisions/decision-1 - Store.md",
      page("title: Store", "## Context\n\nSmall\n\n## Decision\n\nSQLite"),
    );
    box.write("backlog/docs/doc-1 - Layout.md", page("title: Layout", "Three packages"));

    expect(await box.json(["import", "."])).toMatchObject({
      added: { tasks: 7, dependencies: 3, notes: 1, decisions: 1, knowledge: 1 },
      leftOut: [{ what: "edge", reason: expect.stringContaining("deadlock") }],
    });
    expect(
      await box.batch([
        ["tasks", "show", "2.2"],
        ["tasks", "show", "task-2"],
        ["decision", "list"],
        ["knowledge", "get", "Layout"],
      ]),
    ).toMatchObject([
      { parent: "2", dependsOn: ["2.1"] },
      { title: "New", dependsOn: ["TASK-1"], ready: true },
      { items: [{ topic: "Store", decision: "SQLite" }] },
      { body: expect.stringContaining("Three packages") },
    ]);
    expect((await box.run(["tasks", "run", "--", process.execPath, "-e", "0"])).status).toBe(0);
    expect((await box.run(["import", "."])).stdout).toContain("Imported nothing new");
    expect((await box.json(["tasks", "status"])).counts.done).toBe(7);
  });

  it("titles a partial task by its id, so that what waits for it still waits", async () => {
    const box = new Sandbox();
    box.write(TASK_MASTER, '{"tasks": [{"id": 1}, {"id": 2, "title": "Next", "dependencies": [1]}]}');
    await box.json(["import", "."]);
    expect((await box.json(["tasks", "next"])).items).toMatchObject([{ id: "1", title: "1" }]);
  });

  it("names every unreadable record, and imports the rest only when asked", async () => {
    const box = new Sandbox();
    box.write(
      TASK_MASTER,
      '{"tasks": [\n{"title": "No id"},\n{"id": 2.10, "title": "Fine"},\n{"id": "a b", "title": "Spaced"}\n]}',
    );
    const refused = await box.run(["import", ".", "--json"]);
    expect(refused.json.error).toMatchObject({
      code: "BAD_FILE",
      message: expect.stringMatching(/tasks\.json:2:.*\n.*tasks\.json:4:/),
    });
    expect((await box.json(["tasks", "list"])).total).toBe(0);
    expect((await box.json(["import", ".", "--skip-unreadable"])).leftOut).toHaveLength(2);
    expect((await box.json(["tasks", "list"])).items).toMatchObject([{ id: "2.10" }]);
  });
});
