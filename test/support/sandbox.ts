import {
  type ChildProcessWithoutNullStreams,
  execFileSync,
  type SpawnOptions,
  spawn,
} from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { engineVariables } from "../../packages/memory-core/src/engine.test-support.js";
import { builtCommand } from "./built.js";

export { onPostgres } from "../../packages/memory-core/src/engine.test-support.js";
export { builtCommand, REPOSITORY } from "./built.js";

export interface RunOptions extends Pick<SpawnOptions, "uid" | "gid" | "detached"> {
  /** Relative to the project. */
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Sets `YD_AGENT`. */
  agent?: string;
  input?: string | Buffer;
  /** `yd` by default. */
  command?: string;
}

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests state the shape that they expect
  readonly json: any;
}

/** A temporary home and project in which to run the built commands with a clean environment. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "yd-test-")));
  readonly home = join(this.root, "home");
  readonly project = join(this.root, "project");
  readonly env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: this.home,
    LANG: "C.UTF-8",
    ...engineVariables(join(this.root, "memory")),
  };
  readonly #children = new Set<ChildProcessWithoutNullStreams>();

  constructor() {
    mkdirSync(this.home);
    mkdirSync(this.project);
    onTestFinished(async () => {
      await Promise.all([...this.#children].map((child) => child.kill("SIGKILL") && once(child, "exit")));
      rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  path(...parts: string[]): string {
    return resolve(this.project, ...parts);
  }

  write(path: string, content: string | Buffer): string {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), content);
    return this.path(path);
  }

  read(path: string): string {
    return readFileSync(this.path(path), "utf8");
  }

  git(words: string[], cwd = "."): string {
    const identity = [
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "init.defaultBranch=main",
    ];
    return execFileSync("git", [...identity, ...words], {
      cwd: this.path(cwd),
      env: this.env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  }

  /** Makes a folder a repository whose first commit holds these files. */
  repository(files: Record<string, string> = { "README.md": "hello\n" }, folder = "."): void {
    for (const [path, content] of Object.entries(files)) this.write(join(folder, path), content);
    for (const words of [["init"], ["add", "-A"], ["commit", "-m", `Start ${this.path(folder)}`]])
      this.git(words, folder);
  }

  /** The sandbox's variables with these on top. */
  environment(env: RunOptions["env"] = {}, cwd = "."): Record<string, string | undefined> {
    const memory = resolve(this.path(cwd), env.YD_MEMORY ?? this.env.YD_MEMORY ?? "");
    return { ...this.env, ...engineVariables(memory), ...env };
  }

  /** Starts any program, and ends it with the test. Its standard input stays open. */
  spawn(
    program: string,
    words: string[],
    { cwd = ".", env, agent, uid, gid, detached }: RunOptions = {},
  ): ChildProcessWithoutNullStreams {
    const child = spawn(program, words, {
      cwd: this.path(cwd),
      env: this.environment({ YD_AGENT: agent, ...env }, cwd),
      uid,
      gid,
      detached,
    });
    this.#children.add(child);
    child.on("exit", () => this.#children.delete(child));
    // A command may refuse its input before reading all of it.
    child.stdin.on("error", () => {});
    return child;
  }

  start(words: string[], options: RunOptions = {}): ChildProcessWithoutNullStreams {
    return this.spawn(process.execPath, [builtCommand(options.command ?? "yd"), ...words], options);
  }

  /** Runs a command to its end, whatever its exit status. */
  run(words: string[], options: RunOptions = {}): Promise<Outcome> {
    const child = this.start(words, options);
    child.stdin.end(options.input);
    return outcomeOf(child);
  }

  /** Runs a command that must succeed, and returns its `--json` value. */
  async json(words: string[], options: RunOptions = {}): Promise<Outcome["json"]> {
    const outcome = await this.run(["--json", ...words], options);
    if (outcome.status !== 0)
      throw new Error(`yd ${words.join(" ")} exited ${outcome.status}: ${outcome.stdout}${outcome.stderr}`);
    return outcome.json;
  }

  /** Runs many commands in one process, which is the quick way to set a scene. Returns each one's answer. */
  async batch(commands: string[][], options: RunOptions = {}): Promise<Outcome["json"][]> {
    const input = commands.map((words) => `${JSON.stringify(words)}\n`).join("");
    const { status, stdout, stderr } = await this.run(["batch"], { ...options, input });
    if (status !== 0) throw new Error(`yd batch exited ${status}: ${stderr}`);
    return stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  }
}

export async function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Outcome> {
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}
