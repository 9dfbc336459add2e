import { once } from "node:events";
import { describe, expect, it } from "vitest";
import { outcomeOf } from "../support/sandbox.js";
import { isRunning, Plan } from "./plan.js";

const HANG = "sleep 300 & echo $$ $! >> pids; wait";

describe.skipIf(process.platform === "win32")("the runner's processes", () => {
  it("end on a timeout, even a child in its own session that ignores the request", async () => {
    const plan = await Plan.of("a A");
    plan.write(
      "hang.cjs",
      `const { spawn } = require("node:child_process");
       spawn("sh", ["-c", "trap '' TERM; ${HANG}"], { detached: true });`,
    );
    const { json } = await plan.runScript('"$NODE" hang.cjs', "--timeout", "4s", "--json");
    expect(json.failed).toMatchObject([{ id: "a", cause: "The command timed out after 4 s." }]);
    expect((await plan.pids(2)).filter(isRunning)).toEqual([]);
  });

  it("do not outlive a command that left them in the background", async () => {
    const plan = await Plan.of("a A");
    expect((await plan.runScript("sleep 300 & echo $! > pids")).status).toBe(0);
    expect((await plan.pids(1)).filter(isRunning)).toEqual([]);
  });

  it("end on Ctrl-C, which releases their claims for a second run", async () => {
    const plan = await Plan.of("a A", "b B", "c C a");
    const run = plan.startRun(HANG, "--jobs", "2", "--json");
    const pids = await plan.pids(4);
    run.kill("SIGINT");
    const { status, json } = await outcomeOf(run);

    expect({ status, ...json }).toMatchObject({ status: 1, stopped: "interrupted", failed: [] });
    expect(pids.filter(isRunning)).toEqual([]);
    expect(await plan.task("a")).toMatchObject({ status: "open", assignee: null });
    expect((await plan.runScript("true", "--json")).json.done).toEqual(["a", "b", "c"]);
  });

  it("are ended by a second run before it redoes the tasks of a killed one", async () => {
    const plan = await Plan.of("a A", "b B", "c C a");
    const run = plan.startRun(HANG, "--jobs", "2");
    const pids = await plan.pids(4);
    run.kill("SIGKILL");
    await once(run, "exit");
    expect(pids.filter(isRunning)).toEqual(pids);

    const alone = `! ps -o stat= -p ${pids.join(",")} | grep -v Z`;
    const { status, stdout } = await plan.runScript(alone, "--jobs", "2");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^(recovered .*\n){2}[\s\S]*3 tasks done/);
  });

  it("are left alone by a second run while their own is alive", async () => {
    const plan = await Plan.of("a A --label slow", "b B --label quick");
    const run = plan.startRun(HANG, "--label", "slow");
    const pids = await plan.pids(2);
    expect((await plan.runScript("true", "--label", "quick", "--json")).json.done).toEqual(["b"]);
    expect(pids.filter(isRunning)).toEqual(pids);
    run.kill("SIGINT");
    await outcomeOf(run);
  });

  it("are not abandoned when the reader of the run's output goes away", async () => {
    const plan = await Plan.of("a A", "b B");
    const run = plan.startRun("sleep 0.1");
    run.stdout.destroy();
    await once(run, "exit");
    expect((await plan.task("a")).status).not.toBe("claimed");
  });
});
