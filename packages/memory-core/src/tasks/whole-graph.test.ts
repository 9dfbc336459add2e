import { expect, it } from "vitest";
import { withTasks } from "./fixture.test-support.js";

it("is empty for a project with no task", async () => {
  const { scene, memory, tasks } = await withTasks();
  const now = new Date(scene.now).toISOString();
  expect(await tasks.graph()).toEqual({ project: memory.location.project, now, tasks: [], criticalPath: [] });
});

it("shows each task as the other reads do, in the order added", async () => {
  const { tasks, a } = await withTasks({
    schema: { title: 'Say "é" \\ 🚂\nand <b>', labels: ["db", "first"] },
    epic: {},
    api: { parent: "epic", dependsOn: ["schema"], priority: 0 },
    broken: {},
    docs: { dependsOn: ["schema", "broken"] },
    later: {},
    ship: { dependsOn: ["epic"] },
    orphan: { dependsOn: ["missing"] },
  });
  await a.done("schema");
  await a.claim("api");
  await a.fail("broken");
  await tasks.defer("later");

  const graph = await tasks.graph();
  expect(graph.tasks.map(({ id }) => id).join(" ")).toBe("schema epic api broken docs later ship orphan");
  for (const { stuck: _, ...task } of graph.tasks) expect(await tasks.show(task.id)).toMatchObject(task);
  expect(graph.tasks.filter(({ stuck }) => stuck).map(({ id }) => id)).toEqual(["docs", "orphan"]);
  expect(graph.criticalPath).toEqual(["api", "epic", "ship"]);
});

it("picks the same of two equally long paths as the status does", async () => {
  const { tasks } = await withTasks({ last: { dependsOn: ["z", "b"] }, z: {}, b: {} });
  expect((await tasks.graph()).criticalPath).toEqual((await tasks.status()).criticalPath);
});
