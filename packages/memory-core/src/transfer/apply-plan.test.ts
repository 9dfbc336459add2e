import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { HOUR, isoTime, MINUTE } from "../input/time.js";
import { idsOf, refusal, SECRET, withTasks } from "../tasks/fixture.test-support.js";

const PLAN = `- {id: ship, title: Ship, after: [build]}
- {id: notes, title: Notes, parent: ship}
- {id: build, title: Build}
`;

async function withPlan() {
  const cast = await withTasks();
  const plan = (text: string) => {
    writeFileSync(join(cast.scene.workspace, "plan.yaml"), text);
    return "plan.yaml";
  };
  return { ...cast, plan };
}

describe("apply", () => {
  it("loads a plan in any order, and a dry run only says what it would", async () => {
    const { tasks, plan } = await withPlan();
    const preview = await tasks.apply(plan(PLAN), { dryRun: true });
    expect(await idsOf(tasks.list())).toEqual([]);
    expect(await tasks.apply(plan(PLAN))).toEqual({
      ...preview,
      added: ["ship", "notes", "build"],
      dryRun: false,
    });
    expect(await idsOf(tasks.next())).toEqual(["build"]);
  });

  it("changes only what differs, and leaves statuses alone", async () => {
    const { tasks, plan } = await withPlan();
    await tasks.apply(plan(PLAN));
    await tasks.done("build");
    expect(await tasks.apply(plan(PLAN))).toMatchObject({ added: [], changed: [], unchanged: 3 });
    expect(await tasks.apply(plan(PLAN.replace("[build]", "[review]")))).toMatchObject({
      changed: ["ship"],
      missing: ["review"],
    });
    expect((await tasks.show("ship")).dependsOn).toEqual(["review"]);
    expect((await tasks.show("build")).status).toBe("done");
  });

  it("can turn a dependency round", async () => {
    const { tasks, plan } = await withPlan();
    await tasks.apply(plan("- {id: x, title: X}\n- {id: y, title: Y, after: [x]}"));
    await tasks.apply(plan("- {id: x, title: X, after: [y]}\n- {id: y, title: Y, after: []}"));
    expect(await idsOf(tasks.next())).toEqual(["y"]);
  });

  it("sees no difference in a text whose secret was replaced", async () => {
    const { tasks, plan } = await withPlan();
    const file = plan(`- {id: t, title: Rotate ${SECRET}}`);
    expect((await tasks.apply(file)).redacted).toBe(1);
    expect((await tasks.apply(file)).changed).toEqual([]);
  });

  it("changes a claimed task for its holder alone, and renews the lease", async () => {
    const { scene, a, b, plan } = await withPlan();
    await a.apply(plan(PLAN));
    await a.claim("build");
    scene.now += MINUTE;
    expect((await b.apply(plan(PLAN))).unchanged).toBe(3);
    const renamed = plan(PLAN.replace("Build", "Compile"));
    expect((await refusal(b.apply(renamed))).code).toBe("TASK_CLAIMED");
    await a.apply(renamed);
    expect(await a.show("build")).toMatchObject({
      title: "Compile",
      leaseExpiresAt: isoTime(scene.now + HOUR),
    });
  });

  it.each([
    ["{id: x, title: X, after: [x]}", "CYCLE"],
    ["{id: x, title: X, parent: absent}", "NOT_FOUND"],
    ["{id: x, title: X, colour: red}", "BAD_FILE"],
    [`{id: ${SECRET}, title: X}`, "SECRET_IN_NAME"],
  ])("refuses %s with its line, and stores nothing", async (entry, code) => {
    const { tasks, plan } = await withPlan();
    expect(await refusal(tasks.apply(plan(`${PLAN}- ${entry}`)))).toMatchObject({
      code,
      message: expect.stringContaining("plan.yaml:4:"),
    });
    expect(await idsOf(tasks.list())).toEqual([]);
  });

  it.each([
    ["that is absent", "absent.yaml", "NOT_FOUND"],
    ["that is a folder", ".", "BAD_FILE"],
    ["that cannot be looked up", "x".repeat(300), "BAD_FILE"],
  ])("refuses a path %s", async (_, path, code) => {
    const { tasks } = await withPlan();
    expect((await refusal(tasks.apply(path))).code).toBe(code);
  });
});
