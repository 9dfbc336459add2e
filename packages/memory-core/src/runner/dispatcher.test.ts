import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { refusal, withTasks } from "../tasks/fixture.test-support.js";

describe.skipIf(process.platform === "win32")("a worker that finishes a task", () => {
  it("claims its next in the same commit", async () => {
    const { scene, tasks } = await withTasks({ a: {}, b: { dependsOn: ["a"] }, c: { dependsOn: ["b"] } });
    expect((await tasks.run({ command: ["true"] })).done).toEqual(["a", "b", "c"]);

    const entries = await (await scene.session()).read(({ db }) =>
      db.selectFrom("journal").select("operation").where("kind", "=", "attempt").execute(),
    );
    expect(new Set(entries.map(({ operation }) => operation)).size).toBe(4);
  });

  it("wakes idle workers for the other tasks that it freed", async () => {
    const { tasks } = await withTasks({ a: {}, b: { dependsOn: ["a"] }, c: { dependsOn: ["a"] } });
    const meet = "touch $YD_TASK; [ $YD_TASK = a ] || until [ -e b -a -e c ]; do sleep 0.02; done";
    const { done } = await tasks.run({ command: ["sh", "-c", meet], jobs: 2, timeout: "30s" });
    expect(done.toSorted()).toEqual(["a", "b", "c"]);
  });

  it("keeps it finished though the run's parent has gone", async () => {
    const { scene, tasks } = await withTasks({ epic: {}, a: { parent: "epic" } });
    const script = "printf $YD_CLAIM > token; touch started; until [ -e go ]; do sleep 0.02; done";
    const ending = refusal(tasks.run({ command: ["sh", "-c", script], parent: "epic" }));
    await vi.waitUntil(() => existsSync(join(scene.workspace, "started")), { timeout: 30_000 });
    await tasks.edit("a", { parent: null, token: readFileSync(join(scene.workspace, "token"), "utf8") });
    await tasks.remove("epic");
    writeFileSync(join(scene.workspace, "go"), "");

    expect((await ending).code).toBe("NOT_FOUND");
    expect((await tasks.show("a")).status).toBe("done");
  });
});
