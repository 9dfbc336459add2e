import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Plan } from "./plan.js";

describe.skipIf(process.platform === "win32")("the runner's command", () => {
  it("gets its task, its dependencies' results and its environment", async () => {
    const plan = await Plan.of("a First", "b Second a --body Details");
    await plan.runScript("exit 1");
    await plan.json(["tasks", "reopen", "--failed"]);
    const { status, stdout } = await plan.runScript(
      'cat > $YD_TASK.in; env > $YD_TASK.env; echo noise >&2; echo "made $YD_TASK"',
    );

    expect(status).toBe(0);
    expect(stdout).toMatch(/^started +a: First.*\ndone +a .*\nstarted +b: Second\ndone +b .*\nFinished: 2/);
    expect(plan.read("a.in")).toContain("The command exited with 1.");
    expect(plan.read("b.in")).toMatch(/^# Task b: Second\n\nDetails\n[\s\S]*### a: First\n\nmade a\n$/);
    const env = plan.read("b.env");
    for (const line of [
      "TASK=b",
      "AGENT=run-\\w+-1",
      "CLAIM=\\w+",
      `MEMORY=${plan.root}/.+`,
      `WORKSPACE=${plan.project}`,
    ])
      expect(env).toMatch(new RegExp(`^YD_${line}$`, "m"));
    expect(await plan.task("b")).toMatchObject({ status: "done", result: "made b" });
  });

  it("never has task text or its arguments read by a shell", async () => {
    const plan = new Plan();
    const text = "$(touch hit) `touch hit`; touch hit '\"";
    await plan.json(["tasks", "add", "$(>hit)", text, "--body", text]);
    const script = 'cat > input; printf %s "$1" > argument';
    await plan.json(["tasks", "run", "--check", "true", "--", "sh", "-c", script, "sh", text]);
    expect(plan.read("input")).toBe(`# Task $(>hit): ${text}\n\n${text}\n`);
    expect(plan.read("argument")).toBe(text);
    expect(existsSync(plan.path("hit"))).toBe(false);
  });

  it("has a secret that it writes in pieces kept out of the log and the result", async () => {
    const plan = await Plan.of("a First");
    const half = "aB3dE6gH9jK2mN5pQ8";
    const run = await plan.runScript(
      `printf ghp_${half}; echo between >&2; sleep 0.1; echo ${half}`,
      "--json",
    );
    expect(run.json.redacted).toBe(1);
    expect((await plan.task("a")).result).toBe("[REDACTED:github-token]");
    expect((await plan.run(["tasks", "log", "a"])).stdout).toMatch(
      /: done\nbetween\n\[REDACTED:github-token]\n$/,
    );
  });

  it("may add tasks, and is run again for a task that it split", async () => {
    const plan = await Plan.of("epic Epic");
    const script = `case $YD_TASK$YD_ATTEMPT in
      epic1) yd tasks add part Part --parent epic;; epic2) cat > input;; *) echo piece;; esac`;
    expect((await plan.runScript(script, "--json")).json).toMatchObject({ done: ["part", "epic"] });
    expect(plan.read("input")).toContain("### part: Part\n\npiece");
  });

  it("only records a result by its own done or fail, and the check decides", async () => {
    const plan = await Plan.of("good Good", "unchecked Unchecked", "quits Quits");
    const script = `if [ $YD_TASK = quits ]; then yd tasks fail quits --reason Cannot
      else yd tasks done $YD_TASK --result Mine --json > $YD_TASK.json; fi; echo chatter`;
    const check = 'echo checked; [ "$YD_TASK" != unchecked ]';
    const { status, json } = await plan.runScript(script, "--check", check, "--json");

    expect(status).toBe(1);
    expect(JSON.parse(plan.read("good.json")).status).toBe("claimed");
    expect(await plan.task("good")).toMatchObject({ status: "done", result: "Mine" });
    expect(json.failed).toMatchObject([
      { id: "unchecked", cause: "The check exited with 1.\nchecked" },
      { id: "quits", cause: "The command failed its task.\nCannot" },
    ]);
  });

  it("leaves a task in review, and a later run takes up its rejection", async () => {
    const plan = await Plan.of("a First");
    const script = "[ $YD_ATTEMPT = 2 ] && yd tasks done a --review";
    const first = await plan.runScript(script, "--retries", "1", "--backoff", "0s", "--json");
    expect(first.json).toMatchObject({ inReview: ["a"], succeeded: true });
    await plan.json(["tasks", "reject", "a", "Needs tests"]);

    expect((await plan.runScript("cat > input", "--json")).json.done).toEqual(["a"]);
    expect(plan.read("input")).toContain("Needs tests");
    expect(plan.read("input")).not.toContain("exited with");
  });
});
