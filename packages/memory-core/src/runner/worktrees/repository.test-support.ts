import { execFileSync } from "node:child_process";
import { withTasks } from "../../tasks/fixture.test-support.js";
import type { NewTask } from "../../tasks/types.js";
import type { RunOptions } from "../types.js";

/** These tasks, in a repository whose branch `main` holds the file `shared`. */
export async function inRepository(plan: Record<string, Partial<NewTask>>) {
  const fixture = await withTasks(plan);
  const { scene } = fixture;
  const env = { PATH: process.env.PATH, HOME: scene.home };
  const sh = (script: string) =>
    execFileSync("sh", ["-ec", script], {
      cwd: scene.workspace,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  sh(`git config --global user.name test; git config --global user.email test@example.com
      git init -b main; echo first > shared; git add shared; git commit -m Start`);
  const { tasks } = await scene.open({ env: { TMPDIR: scene.folder("tmp"), ROOT: scene.root } });
  const run = (script: string, options: Partial<RunOptions> = {}) =>
    tasks.run({ command: ["sh", "-ec", script], worktrees: {}, backoff: 0, ...options });
  const filesOn = (branch = "yd/integration") => sh(`git ls-tree -r --name-only ${branch}`).split("\n");
  return { ...fixture, tasks, sh, run, filesOn };
}
