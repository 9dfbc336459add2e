import { expect, inject, it, onTestFinished } from "vitest";
import { checkAll } from "./checks/checks.js";
import { violationsIn } from "./checks/tally.js";
import { INTERFACES } from "./record.js";
import { replay } from "./replay.js";
import { makeCalls } from "./run.js";
import { Site } from "./site.js";
import { readStore } from "./store.js";

it("keeps every promise to agents that are killed and frozen in the middle of their calls", async () => {
  const site = new Site(inject("databaseUrl"));
  onTestFinished(() => site.dispose());

  const calls = await makeCalls(site, { operations: 400, kills: 6, seed: 1 });

  expect(violationsIn(await checkAll(site, replay({ calls, ...(await readStore(site)) })))).toEqual([]);
  expect(calls.filter(({ fault }) => fault === "kill")).toHaveLength(6);
  expect(new Set(calls.map(({ via }) => via))).toEqual(new Set(INTERFACES));
});
