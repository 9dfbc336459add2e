import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

it("brings two clones that worked offline to the same state through git", async () => {
  const [a, b] = [new Sandbox(), new Sandbox()];
  const commit = (clone: Sandbox) =>
    [
      ["add", "-A"],
      ["commit", "--allow-empty", "-m", "Sync"],
    ].map((words) => clone.git(words));
  a.repository({ ".gitattributes": "*.png binary" });
  await a.batch([["tasks", "add", "shared", "Shared"], ["knowledge", "set", "build", "Use make."], ["sync"]]);
  expect(a.read(".gitattributes")).toBe("*.png binary\n/yardmaster.jsonl merge=union\n");
  commit(a);
  b.git(["clone", a.project, "."]);
  await b.json(["sync"]);

  for (const [clone, id] of [
    [a, "one"],
    [b, "two"],
  ] as const) {
    await clone.batch([
      ["tasks", "add", id, id],
      ["tasks", "done", id],
      ["knowledge", "set", "build", `Step ${id}.`],
      ["sync"],
    ]);
    commit(clone);
  }
  b.git(["pull", "--no-rebase", "--no-edit"]);
  await b.json(["sync"]);
  commit(b);
  a.git(["pull", "--no-rebase", b.project, "main"]);
  expect(await a.json(["sync"])).toMatchObject({ sent: 0, written: [] });

  for (const clone of [a, b]) {
    const [tasks, build] = await clone.batch([
      ["tasks", "list", "--all"],
      ["knowledge", "get", "build"],
    ]);
    expect(
      tasks.items.map(({ id, status }: { id: string; status: string }) => `${id} ${status}`).sort(),
    ).toEqual(["one done", "shared open", "two done"]);
    expect(build.body).toBe("Use make.\n\nStep one.\n\nStep two.");
  }
});
