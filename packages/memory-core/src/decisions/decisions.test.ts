import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DAY } from "../input/time.js";
import { idsOf, refusal, SECRET, withTasks } from "../tasks/fixture.test-support.js";
import type { NewDecision } from "./types.js";

async function withLog() {
  const { scene, memory, tasks } = await withTasks({ t: {} });
  const { decisions } = memory.as("agent-a");
  const log = (fields: Partial<NewDecision> = {}) =>
    decisions.log({ topic: "Storage", decision: "Use SQLite", reasoning: "No server", ...fields });
  return { scene, tasks, decisions, log };
}

describe("decisions", () => {
  it("shows the whole chain from any link, and a topic's latest decision", async () => {
    const { decisions, log } = await withLog();
    const first = await log();
    const second = await log({ supersedes: first.id });
    const third = await log({ supersedes: second.id });
    expect(await decisions.show(second.id)).toMatchObject({
      supersededBy: third.id,
      chain: [{ id: first.id }, { id: second.id }, { id: third.id }],
    });
    expect((await decisions.show("storage")).id).toBe(third.id);
    expect((await refusal(decisions.show("storge"))).hint).toContain("Did you mean Storage?");
  });

  it("lets a decision be superseded once, by id", async () => {
    const { log } = await withLog();
    const first = await log();
    const second = await log({ supersedes: first.id });
    expect((await refusal(log({ supersedes: first.id }))).code).toBe("WRONG_STATUS");
    expect((await refusal(log({ supersedes: "Storage" }))).hint).toContain(second.id);
  });

  it("lists newest first, filtered, with the true total", async () => {
    const { scene, tasks, decisions, log } = await withLog();
    const old = await log({ tags: ["db"], task: "t" });
    scene.now += 2 * DAY;
    const recent = await log({ topic: "Engine", tags: ["dbx"], supersedes: old.id });
    expect(await decisions.list({ limit: 1 })).toMatchObject({ items: [{ id: recent.id }], total: 2 });
    for (const filter of [{ tag: "db" }, { task: "t" }, { topic: "STORAGE" }])
      expect(await idsOf(decisions.list(filter))).toEqual([old.id]);
    for (const filter of [{ since: "1d" }, { inForce: true }])
      expect(await idsOf(decisions.list(filter))).toEqual([recent.id]);
    expect((await tasks.show("t")).decisions).toMatchObject([{ id: old.id }]);
  });

  it.each<[string, Partial<NewDecision>, string]>([
    ["an unknown task", { task: "absent" }, "NOT_FOUND"],
    ["blank reasoning", { reasoning: " " }, "BAD_INPUT"],
    ["a topic over 200 characters", { topic: "x".repeat(201) }, "LIMIT_EXCEEDED"],
    ["a secret in the topic", { topic: SECRET }, "SECRET_IN_NAME"],
  ])("refuses %s", async (_, fields, code) => {
    const { decisions, log } = await withLog();
    expect((await refusal(log(fields))).code).toBe(code);
    expect((await decisions.list()).total).toBe(0);
  });

  it("replaces secrets in every text", async () => {
    const { decisions, log } = await withLog();
    expect((await log({ decision: SECRET, reasoning: SECRET, alternatives: [SECRET] })).redacted).toBe(3);
    expect(JSON.stringify(await decisions.list())).not.toContain(SECRET);
  });

  it("exports records whose topics cannot lead out of the folder", async () => {
    const { scene, decisions, log } = await withLog();
    const { id } = await log({ topic: "../../存储", alternatives: ["Files,\nplain"] });
    await decisions.export({ folder: "adr" });
    const name = `2031-03-09-存储-${id}.md`;
    expect(readdirSync(join(scene.workspace, "adr"))).toEqual([name]);
    expect(readFileSync(join(scene.workspace, "adr", name), "utf8")).toBe(`# ../../存储

- Id: ${id}
- Status: Accepted
- Date: 2031-03-09
- Decided by: agent-a

## Decision

Use SQLite

## Reasoning

No server

## Alternatives considered

- Files,
  plain
`);
  });
});
