import { expect, it, onTestFinished } from "vitest";
import { Relay } from "../support/relay.js";
import { boardOf, eventsOf } from "../support/running-board.js";
import { Sandbox } from "../support/sandbox.js";

it("keeps its events open while the server is out of reach, and then catches up", async () => {
  const box = new Sandbox();
  await box.json(["tasks", "add", "schema", "Design the schema"]);
  const relay = new Relay(box.env.YD_DATABASE_URL as string);
  onTestFinished(() => relay.close());
  const board = await boardOf(box.start(["board"], { env: { YD_DATABASE_URL: await relay.open() } }));
  const nextEvent = await eventsOf(board);
  await nextEvent();

  let cuts = 0;
  relay.decide = () => {
    cuts++;
    return "cut before";
  };
  await box.json(["tasks", "claim"]);
  await expect.poll(() => cuts, { timeout: 60_000 }).toBeGreaterThan(2);
  relay.decide = () => "pass";
  await nextEvent();
  expect((await (await fetch(board.address("/api/graph"))).json()).tasks).toMatchObject([
    { status: "claimed" },
  ]);
});
