import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { builtCommand } from "../support/built.js";

/** A temporary home, project and memory, in which the built product runs with a clean environment. */
export class Site {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "yd-stress-")));
  readonly memory = join(this.root, "memory");
  readonly storeFile = join(this.memory, "yardmaster.db");
  readonly #project = join(this.root, "project");
  readonly #env: NodeJS.ProcessEnv;

  /** @param databaseUrl puts the store on PostgreSQL */
  constructor(readonly databaseUrl?: string) {
    const home = join(this.root, "home");
    this.#env = {
      PATH: process.env.PATH,
      HOME: home,
      LANG: "C.UTF-8",
      YD_MEMORY: this.memory,
      ...(databaseUrl && { YD_DATABASE_URL: databaseUrl, YD_PROJECT: basename(this.root) }),
    };
    for (const folder of [home, this.#project, this.memory]) mkdirSync(folder, { mode: 0o700 });
    writeFileSync(join(this.#project, "README.md"), "hello\n");
    execFileSync("git", ["init"], { cwd: this.#project, env: this.#env, stdio: "pipe" });
  }

  start(words: string[], env: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
    const child = spawn(process.execPath, [builtCommand("yd"), ...words], {
      cwd: this.#project,
      env: { ...this.#env, ...env },
    });
    // It may be killed before it has read its input.
    child.stdin.on("error", () => {});
    return child;
  }

  dispose(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
