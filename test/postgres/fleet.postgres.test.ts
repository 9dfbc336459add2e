import { expect, onTestFinished, test } from "vitest";
import { SHAPES, writeGraph } from "../bench/shapes.js";
import { Fleet } from "../support/fleet.js";
import { PostgresServer } from "../support/postgres-server.js";
import { Sandbox } from "../support/sandbox.js";

const TASKS = 400;

test("a fleet does each task once and in order, though a client freezes and the server crashes", async () => {
  const server = await PostgresServer.start();
  onTestFinished(() => server.dispose());
  const box = new Sandbox();
  const place = { cwd: box.project, env: { ...box.env, YD_DATABASE_URL: server.url } };
  const env = { YD_DATABASE_URL: server.url };
  await box.json(["import", writeGraph(place, SHAPES.mixed, TASKS)], { env });

  const fleet = new Fleet(place, 8, 3);
  await fleet.drainThroughTrouble(server, TASKS);
  expect(fleet.acknowledged).toHaveLength(TASKS);
  fleet.verify((await box.run(["export"], { env })).stdout, TASKS);
});
