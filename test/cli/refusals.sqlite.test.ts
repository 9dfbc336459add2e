import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const commands = (...lines: string[]) => lines.map((line) => line.split(" "));

it("suggests nothing in a refusal that takes a reservation, or loses a file, a text or a review", async () => {
  const box = new Sandbox();
  await box.batch(
    commands("checkpoint save start", "tasks add held Work", "tasks claim held", "knowledge set db One"),
    { agent: "agent-a" },
  );
  await box.json(["tasks", "reserve", "lib/**"], { agent: "agent-c" });
  await box.batch(
    commands("tasks add pay Work --files lib/pay.ts", "tasks add own Work", "tasks done own --review"),
    {
      agent: "agent-b",
    },
  );
  box.write("notes.md", "In progress");
  const state = async () => {
    const [tasks, entry, who] = await box.batch(
      commands("tasks list --all", "knowledge get db", "share who"),
    );
    return [tasks, entry, who.items.flatMap(({ files }) => files), box.read("notes.md")];
  };
  const before = await state();

  const refusals = {
    "tasks reserve lib/a.ts": "FILES_RESERVED",
    "tasks unreserve lib/**": "FILES_RESERVED",
    "tasks claim pay": "FILES_RESERVED",
    "tasks approve own": "OWN_WORK",
    "checkpoint restore start": "WORKSPACE_BUSY",
    "knowledge set db Two --replace --if-version 0": "VERSION_CHANGED",
    "export notes.md": "ALREADY_EXISTS",
  };
  const errors = (await box.batch(commands(...Object.keys(refusals)), { agent: "agent-b" })).map(
    ({ error }) => error,
  );
  expect(errors.map(({ code }) => code)).toEqual(Object.values(refusals));
  const advice = errors.map(({ message, hint }) => `${message} ${hint}`).join("\n");
  expect(advice).not.toContain("force");
  const suggested = [...advice.matchAll(/`((?:agent-|yd )[^`]+)`/g)].map(([, line]) => line);
  expect(suggested.length).toBeGreaterThan(2);
  await box.batch(commands(...suggested), { agent: "agent-b" });
  expect(await state()).toEqual(before);
});
