import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { DAY } from "../input/time.js";
import { Scene } from "../scene.test-support.js";

const decision = (text: string) => ({ topic: "db", decision: text, reasoning: "Because" });

it("tells the day's work and no other day's", async () => {
  const scene = new Scene();
  const { tasks, decisions, conversations } = await scene.open();
  await decisions.log(decision("Old choice"));
  scene.now += DAY;
  for (const id of ["a", "b", "c"]) await tasks.add({ id, title: `Task ${id}` });
  await tasks.done("a");
  await tasks.claim({ id: "b" });
  await conversations.save({ summary: "Fixed login", nextSteps: ["Add logout"] });
  const { body } = await conversations.daily();
  expect(body).toMatch(
    /Fixed login — left: Add logout.*finished\s+- a: Task a.*started\s+- b: Task b\n\n.*added\s+- c: Task c\n\n/s,
  );
  expect(body).not.toContain("Old choice");
  expect((await conversations.daily()).changed).toBe(false);
  expect((await conversations.daily({ date: "yesterday" })).body).toContain("db: Old choice");
});

it("keeps what a person typed, around the activity and within it", async () => {
  const scene = new Scene();
  const { decisions, conversations } = await scene.open();
  await decisions.log(decision("First"));
  const file = (await conversations.daily()).file as string;
  writeFileSync(
    file,
    `${readFileSync(file, "utf8").replace("## Decisions", "Inside\n\n## Decisions")}\nBelow\n`,
  );
  await decisions.log(decision("Second"));
  await conversations.daily();
  expect(readFileSync(file, "utf8")).toMatch(/Inside\n\n## Decisions\n\n- db: First\n- db: Second\n.*Below/s);
});

it("starts from a template, on the local date", async () => {
  vi.stubEnv("TZ", "Pacific/Auckland");
  onTestFinished(() => void vi.unstubAllEnvs());
  const scene = new Scene();
  const { decisions, conversations } = await scene.open();
  await decisions.log(decision("First"));
  writeFileSync(
    join(scene.folder("memory/templates"), "daily-note-template.md"),
    "\ufeff# Log {{DATE}}\r\n{{ACTIVITY}}\r\n## Mood\r\n",
  );
  expect((await conversations.daily()).body).toMatch(/^# Log 2031-03-10\n.*db: First.*\n## Mood$/s);
});
