import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { engineVariables } from "./engine.test-support.js";
import { Memory } from "./memory.js";
import { openSession } from "./open-session.js";
import type { OpenOptions } from "./project/types.js";
import type { Session } from "./session.js";

/** A temporary home, workspace and memory, with a clock that moves only when told to. */
export class Scene {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "yd-core-")));
  readonly home = this.folder("home");
  readonly workspace = this.folder("project");
  readonly memoryFolder = join(this.root, "memory");
  now = Date.UTC(2031, 2, 9, 12);
  readonly #sessions: Session[] = [];

  constructor() {
    onTestFinished(() => this.dispose());
  }

  folder(name: string): string {
    mkdirSync(join(this.root, name), { recursive: true });
    return join(this.root, name);
  }

  /** Each has a connection of its own. Without `agent`, the caller is the operator. */
  async session(options: OpenOptions = {}): Promise<Session> {
    const env = {
      PATH: process.env.PATH,
      HOME: this.home,
      YD_MEMORY: this.memoryFolder,
      ...engineVariables(options.memory ?? options.env?.YD_MEMORY ?? this.memoryFolder),
      ...options.env,
    };
    const session = await openSession({ cwd: this.workspace, clock: () => this.now, ...options, env });
    this.#sessions.push(session);
    return session;
  }

  async open(options: OpenOptions = {}): Promise<Memory> {
    return new Memory(await this.session(options));
  }

  /** Runs when the test ends. A property test calls it after each case. */
  async dispose(): Promise<void> {
    for (const session of this.#sessions.splice(0)) await session.close();
    rmSync(this.root, { recursive: true, force: true });
  }
}
