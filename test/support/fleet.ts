import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import type { PostgresServer } from "./postgres-server.js";

interface Place {
  cwd: string;
  env: Record<string, string | undefined>;
}

/** Clients that share a project on a server, each with a memory folder of its own. */
export class Fleet {
  /** Each task that a client was told it had finished, with that client's name. */
  readonly acknowledged: [task: string, client: string][] = [];
  readonly #clients: ChildProcess[] = [];
  readonly #ready: Promise<unknown>[] = [];
  readonly #exits: Promise<unknown[]>[] = [];

  /** @param freezeAt the first client stops dead inside the transaction that finishes this many tasks */
  constructor({ cwd, env }: Place, size: number, freezeAt?: number) {
    for (let number = 0; number < size; number++) {
      const name = `client-${number}`;
      const own = {
        YD_AGENT: name,
        YD_MEMORY: join(cwd, "..", name),
        FREEZE_AT: number === 0 ? `${freezeAt}` : undefined,
      };
      const client = spawn(process.execPath, [join(import.meta.dirname, "fleet-client.mjs")], {
        cwd,
        env: { ...env, ...own },
        stdio: ["pipe", "pipe", "inherit"],
      });
      const lines = createInterface(client.stdout);
      const exit = once(client, "close");
      lines.once("line", () => lines.on("line", (task) => this.acknowledged.push([task, name])));
      this.#ready.push(Promise.race([once(lines, "line"), exit]));
      this.#exits.push(exit);
      this.#clients.push(client);
    }
  }

  /** Runs until no task is left, and returns how many milliseconds that took. */
  async drain(meanwhile: () => Promise<void> = async () => {}): Promise<number> {
    try {
      await Promise.all(this.#ready);
      const start = performance.now();
      for (const client of this.#clients) client.stdin?.write("go\n");
      const ends = this.#exits.map(async (exit) => assert.equal((await exit)[0], 0, "A client failed."));
      await Promise.all([meanwhile(), ...ends]);
      return performance.now() - start;
    } finally {
      for (const client of this.#clients) client.kill("SIGKILL");
    }
  }

  /** Drains while the frozen client is cut off and later thawed, and then the server crashes and comes back. */
  drainThroughTrouble(server: PostgresServer, tasks: number): Promise<number> {
    const until = async (holds: () => boolean): Promise<void> => {
      while (!holds()) {
        assert(
          this.#clients.some((client) => client.exitCode === null && !client.killed),
          "The fleet ended before its trouble.",
        );
        await setTimeout(20);
      }
    };
    return this.drain(async () => {
      await until(() =>
        readFileSync(join(server.folder, "log"), "utf8").includes("idle-in-transaction timeout"),
      );
      const atCutOff = this.acknowledged.length;
      await until(() => this.acknowledged.length > atCutOff + 10);
      this.#clients[0]?.kill("SIGCONT");
      await until(() => this.acknowledged.length > tasks / 2);
      server.control("restart", "immediate");
    });
  }

  /** Checks an export: each task claimed once, after its dependencies, and finished by the client that was told so. */
  verify(exported: string, tasks: number): void {
    const lines = exported
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    const positions = (action: string): Map<string, number> => {
      const entries = lines.filter((line) => line.is === "entry" && line.action === action);
      assert.equal(entries.length, tasks, `Each task has one ${action}.`);
      return new Map(entries.map(({ record, seq }) => [record, seq]));
    };
    const [claimed, done] = [positions("claim"), positions("done")];
    const links = lines.filter(({ is }) => is === "dependency");
    assert(links.length > 0, "The tasks are linked.");
    for (const { task, dependsOn } of links)
      assert(
        Number(done.get(dependsOn)) < Number(claimed.get(task)),
        `${task} began before ${dependsOn} was done.`,
      );
    const results = lines.filter(({ is }) => is === "task").map(({ id, result }) => [id, result]);
    assert.deepEqual(this.acknowledged.toSorted(), results.toSorted());
  }
}
