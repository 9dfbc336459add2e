import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { onTestFinished, vi } from "vitest";
import { builtCommand, outcomeOf, Sandbox } from "../support/sandbox.js";
import { tasks } from "../tasks/commands.js";

/** A sandbox with tasks in it, whose runs take a shell script. The script can call `yd`. */
export class Plan extends Sandbox {
  static async of(...additions: string[]) {
    const plan = new Plan();
    await plan.batch(tasks(...additions.map((words) => `add ${words}`)));
    return plan;
  }

  startRun(script: string, ...flags: string[]) {
    const prelude = 'yd() { "$NODE" "$SCRIPT" "$@"; }';
    const env = { NODE: process.execPath, SCRIPT: builtCommand("yd") };
    return this.start(["tasks", "run", ...flags, "--", "sh", "-c", `${prelude}\n${script}`], { env });
  }

  runScript(script: string, ...flags: string[]) {
    return outcomeOf(this.startRun(script, ...flags));
  }

  task(id: string) {
    return this.json(["tasks", "show", id]);
  }

  /** Waits until the script has written so many pids to the file `pids`, and ends them with the test. */
  async pids(count: number) {
    const read = () => (existsSync(this.path("pids")) ? (this.read("pids").match(/\d+/g) ?? []) : []);
    await vi.waitUntil(() => read().length >= count, { timeout: 60_000 });
    const pids = read().map(Number);
    onTestFinished(() => {
      for (const pid of pids.filter(isRunning)) process.kill(pid, "SIGKILL");
    });
    return pids;
  }
}

export function isRunning(pid: number): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}
