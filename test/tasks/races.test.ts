import { createInterface } from "node:readline";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const agents = (count: number) => Array.from({ length: count }, (_, n) => `agent-${n}`);

/** A long-lived process that answers one command at a time. */
function startBatch(sandbox: Sandbox, agent: string) {
  const child = sandbox.start(["batch"], { agent });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (...words: string[]) => {
    child.stdin.write(`${JSON.stringify(["tasks", ...words])}\n`);
    return JSON.parse((await answers.next()).value);
  };
}

describe("sixteen processes racing for one task", () => {
  it("have one winner in each of 50 rounds, by id and without", async () => {
    const sandbox = new Sandbox();
    const referee = startBatch(sandbox, "referee");
    const racers = agents(16).map((agent) => startBatch(sandbox, agent));
    await Promise.all(racers.map((ask) => ask("next")));

    for (const byId of [true, false]) {
      for (let round = 0; round < 50; round++) {
        const { id } = await referee("add", `Round ${round}`);
        const answers = await Promise.all(racers.map((ask) => (byId ? ask("claim", id) : ask("claim"))));
        const { assignee } = await referee("show", id);
        const loss = byId
          ? { code: "TASK_CLAIMED", message: expect.stringContaining(`${assignee} `) }
          : { code: "NOTHING_TO_CLAIM" };
        expect(answers.filter(({ error }) => !error)).toMatchObject([{ id, assignee }]);
        expect(answers.filter(({ error }) => error)).toMatchObject(Array(15).fill({ error: loss }));
      }
    }
    expect((await sandbox.run(["export"])).stdout.match(/"action":"claim"/g)).toHaveLength(100);
  });

  it.each([
    [["t"], 3],
    [[], 5],
  ])("started afresh with %j have one winner, and the rest exit %i", async (choice, status) => {
    const sandbox = new Sandbox();
    await sandbox.json(["tasks", "add", "t", "Contested"]);
    const runs = await Promise.all(
      agents(16).map((agent) => sandbox.run(["tasks", "claim", ...choice], { agent })),
    );
    expect(runs.map((run) => run.status).sort()).toEqual([0, ...Array(15).fill(status)]);
  });
});

it("keeps every one of many simultaneous notes and edits", async () => {
  const sandbox = new Sandbox();
  await sandbox.json(["tasks", "add", "t", "Old"]);
  await Promise.all([
    sandbox.json(["tasks", "edit", "t", "--title", "New"]),
    ...agents(12).map((agent) => sandbox.json(["tasks", "note", "t", agent], { agent })),
    sandbox.json(["tasks", "edit", "t", "--priority", "0"]),
  ]);
  const task = await sandbox.json(["tasks", "show", "t"]);
  expect(task).toMatchObject({ title: "New", priority: 0 });
  expect(task.notes.map(({ text }: { text: string }) => text).sort()).toEqual(agents(12).sort());
});
