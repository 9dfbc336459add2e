import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const TASKS = { command: "agent-tasks" };
const runOf = (script: string) => ["run", "--jobs", "4", "--worktrees", "--", "sh", "-ec", script];

function repository() {
  const box = new Sandbox();
  box.repository();
  mkdirSync(box.path("../tmp"));
  Object.assign(box.env, { TMPDIR: box.path("../tmp"), ROOT: box.root });
  return box;
}

function expectNoWorktrees(box: Sandbox) {
  expect(box.git(["worktree", "list"]).split("\n")).toHaveLength(1);
  expect(readdirSync(box.path("../tmp")).filter((name) => name.startsWith("yardmaster-run"))).toEqual([]);
}

it("gathers the work of a 20-task plan on the integration branch", async () => {
  const box = repository();
  const numbers = [...Array(20).keys()];
  // Each task appends to one of three files, and all but the first five need the task five before.
  const tasks = numbers.map((n) => ({
    id: `t${n}`,
    title: `Task ${n}`,
    files: [`log${n % 3}`],
    after: n < 5 ? [] : [`t${n - 5}`],
  }));
  for (const answer of await box.batch(
    tasks.map(({ id, title, files, after }) => ["tasks", "add", id, title, ...after, "--files", ...files]),
  ))
    expect(answer.error).toBeUndefined();
  const script = `n=\${YD_TASK#t}; log=log$((n % 3)); mkdir "$ROOT/$log"
    [ $n -lt 5 ] || test -e t$((n - 5))
    touch $YD_TASK; echo $YD_TASK >> $log; sleep 0.05; rmdir "$ROOT/$log"`;

  expect(await box.run(runOf(script), TASKS)).toMatchObject({ status: 0 });
  const logged = box.git(["show", ...[0, 1, 2].map((n) => `yd/integration:log${n}`)]).split("\n");
  expect(logged.sort()).toEqual(tasks.map(({ id }) => id).sort());
  expect(box.git(["branch", "--format=%(refname:short)"])).toBe("main\nyd/integration");
  expect(box.git(["status", "--porcelain"])).toBe("");
  expectNoWorktrees(box);
});

it.each([
  ["Ctrl-C", "SIGINT", false],
  ["kill -9", "SIGKILL", false],
  ["kill -9 and the loss of the temporary folder", "SIGKILL", true],
] as const)("a second run leaves no worktree after %s", async (_, signal, isEmptied) => {
  const box = repository();
  await box.run(["add", "t", "Task"], TASKS);
  const first = box.start(runOf('touch half "$ROOT/started"; sleep 60'), TASKS);
  await vi.waitUntil(() => existsSync(box.path("../started")), { timeout: 60_000 });
  first.kill(signal);
  await once(first, "exit");
  if (isEmptied) {
    rmSync(box.path("../tmp"), { recursive: true });
    mkdirSync(box.path("../tmp"));
  }

  expect(await box.run(runOf("touch whole"), TASKS)).toMatchObject({ status: 0 });
  expect(box.git(["ls-tree", "--name-only", "yd/integration"])).toBe("README.md\nwhole");
  expect(box.git(["log", "--branches=yd/attempts", "--format=", "--name-only"]).includes("half")).toBe(
    !isEmptied,
  );
  expectNoWorktrees(box);
});
