import { describe, expect, it } from "vitest";
import { tasks } from "../tasks/commands.js";
import { Plan } from "./plan.js";

describe.skipIf(process.platform === "win32")("a run", () => {
  it("retries a flaky command, which reads why it failed, and keeps each attempt's log", async () => {
    const plan = await Plan.of("a First");
    const script = 'cat > input; echo "try $YD_ATTEMPT"; [ $YD_ATTEMPT = 3 ]';
    expect((await plan.runScript(script, "--retries", "5", "--backoff", "10ms")).status).toBe(0);
    expect(plan.read("input")).toContain("The command exited with 1.\n\ntry 2");
    const [all, one, none] = await plan.batch(
      tasks("log a --limit 0", "log a --attempt 2", "log a --attempt 4"),
    );
    expect(all.items).toMatchObject([{ outcome: "failed" }, { outcome: "failed" }, { outcome: "done" }]);
    expect(one.items).toMatchObject([{ output: "try 2\n" }]);
    expect(none.error.code).toBe("NOT_FOUND");
  });

  it("keeps only the start and the end of output that outgrows a log", async () => {
    const plan = await Plan.of("a A");
    await plan.runScript(`echo first; yes "${"some output ".repeat(8)}" | head -n 100000; echo last`);
    const [{ items }] = await plan.batch(tasks("log a"));
    const { output } = items[0];
    expect(output.length).toBeLessThan(8 * 2 ** 20);
    expect(output.match(/^(first|\[.*|last)$/gm)).toEqual([
      "first",
      expect.stringMatching(/^\[\d+ bytes of output are left out here\]$/),
      "last",
    ]);
  });

  it("names what failed or is stuck, and finishes it after reopen --failed", async () => {
    const plan = await Plan.of("a First", "b Second a", "c Third");
    const { status, stdout } = await plan.runScript("[ $YD_TASK != a ]");
    expect(status).toBe(1);
    expect(stdout).toMatch(/1 task done, 1 failed, 1 stuck[\s\S]*a: First[\s\S]*Stuck[\s\S]*b: /);
    await plan.json(["tasks", "reopen", "--failed"]);
    expect((await plan.json(["tasks", "run", "--", "true"])).done).toEqual(["a", "b"]);
  });

  it("starts nothing more after --max-failures", async () => {
    const plan = await Plan.of("a A", "b B", "c C");
    const { json } = await plan.runScript("exit 1", "--max-failures", "2", "--json");
    expect(json).toMatchObject({ stopped: "too many failures", failed: [{ id: "a" }, { id: "b" }] });
  });

  it("keeps to its label, and does not wait for claims that can free none of its tasks", async () => {
    const plan = await Plan.of("a A --label ui", "b B", "c C", "d D absent --label ui");
    await plan.json(["tasks", "claim", "b", "agent-a"]);
    const { json } = await plan.runScript("true", "--label", "ui", "--json");
    expect(json).toMatchObject({ done: ["a"], stuck: [{ id: "d" }] });
  });

  it("waits for another's claim that one of its tasks depends on", async () => {
    const plan = await Plan.of("a A", "b B a");
    await plan.json(["tasks", "claim", "a", "agent-a"]);
    const run = plan.startRun("true");
    const closed = new Promise((resolve) => run.on("close", resolve));
    await new Promise((resolve) =>
      run.stdout.on("data", (chunk) => chunk.includes("waiting") && resolve(chunk)),
    );
    await plan.json(["tasks", "done", "a"]);
    expect(await closed).toBe(0);
    expect((await plan.task("b")).status).toBe("done");
  });

  it("pauses after each exit 75, and fails nothing", async () => {
    const plan = await Plan.of("a A", "b B");
    const script = "[ $YD_TASK$YD_ATTEMPT = a1 -o $YD_TASK$YD_ATTEMPT = a2 ] && exit 75; true";
    const { status, stdout } = await plan.runScript(script, "--backoff", "50ms", "--max-failures", "1");
    expect(status).toBe(0);
    expect(stdout.match(/^(later|paused|done)/gm)?.join(" ")).toBe("later paused later paused done done");
  });

  it("does not run a task again that its command released", async () => {
    const plan = await Plan.of("a A");
    const { status, json } = await plan.runScript("yd tasks release a", "--json");
    expect({ status, putBack: json.putBack }).toEqual({ status: 1, putBack: ["a"] });
  });

  it.each(["-- no-such-program", "--jobs 0 -- true", "--check= -- true", "--setup true -- true"])(
    "refuses %s",
    async (words) => {
      expect((await new Plan().run(["tasks", "run", ...words.split(" ")])).status).toBe(2);
    },
  );
});
