import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtCommand } from "../../support/built.js";
import { execute, type Yard } from "../bench.js";
import { Batch } from "../live.js";
import { PEAK_KIB, timed } from "../measure.js";
import { mcpClient } from "../suites/agents.js";
import { type Case, filledIn, type Turn, verbOf } from "./case.js";

/** One way into a store. */
export interface Interface {
  has(each: Case): boolean;
  /** Makes one call, which must succeed, and says how many milliseconds it took. */
  time(each: Case, turn: Turn): Promise<number>;
  /** The peak of the last process to have ended. */
  peakMiB(): number;
  close(): Promise<void>;
}

export interface Order {
  name: string;
  step: "before" | "library";
  turn: Turn;
}

/** Node's flags to have a process leave its peak memory behind, and the way to read it. */
function scales({ cwd }: Yard, name: string): { flags: string[]; peakMiB(): number } {
  const script = join(cwd, "..", `weigh-${name}.cjs`);
  writeFileSync(
    script,
    `process.on("exit", () => require("fs").writeFileSync(__filename + ".kib", ${PEAK_KIB}));`,
  );
  return {
    flags: ["--require", script],
    peakMiB: () => Number(readFileSync(`${script}.kib`, "utf8")) / 1024,
  };
}

function wordsOf(each: Case, turn: Turn): string[] {
  return [
    ...verbOf(each).split("/"),
    ...filledIn(each.args ?? "", turn)
      .split(" ")
      .filter(Boolean),
  ];
}

/** A process for each call: a command, or a hook. */
export function commands(yard: Yard): Interface {
  const { flags, peakMiB } = scales(yard, "command");
  return {
    has: ({ args, hook }) => (args ?? hook) !== undefined,
    time: (each, turn) =>
      timed(() => {
        const payload = each.hook && JSON.stringify({ ...each.hook, cwd: turn.cwd });
        const { stderr } = execute(
          yard,
          process.execPath,
          [...flags, builtCommand("yd"), ...wordsOf(each, turn)],
          payload,
        );
        // A hook exits 0 whatever happens.
        if (payload && stderr) throw new Error(`${each.name} failed: ${stderr}`);
      }),
    peakMiB,
    close: async () => {},
  };
}

export function batch(yard: Yard): Interface {
  const { flags, peakMiB } = scales(yard, "batch");
  const running = new Batch(yard, flags);
  return {
    has: ({ args, alone }) => args !== undefined && !alone,
    time: (each, turn) => timed(() => running.ask(...wordsOf(each, turn))),
    peakMiB,
    close: () => running.close(),
  };
}

export async function mcp(yard: Yard): Promise<Interface> {
  const { flags, peakMiB } = scales(yard, "mcp");
  const { call, close } = await mcpClient(yard, [...flags, builtCommand("yd"), "mcp"]);
  return {
    has: (each) => each.mcp !== undefined,
    time: (each, turn) => timed(() => call(...(filledIn(each.mcp, turn) as Parameters<typeof call>))),
    peakMiB,
    close,
  };
}

/** The built library. It also does what each case needs beforehand, whichever interface is timed. */
export class Library implements Interface {
  readonly peakMiB: () => number;
  readonly #child: ChildProcess;
  readonly #ended = new AbortController();

  constructor(yard: Yard) {
    const { flags, peakMiB } = scales(yard, "library");
    this.peakMiB = peakMiB;
    this.#child = fork(join(import.meta.dirname, "library-worker.ts"), {
      ...yard,
      execArgv: [...process.execArgv, ...flags],
    });
    this.#child.on("exit", () => this.#ended.abort());
  }

  has({ library }: Case): boolean {
    return library !== undefined;
  }

  time({ name }: Case, turn: Turn): Promise<number> {
    return this.#order({ name, step: "library", turn });
  }

  async prepare({ name }: Case, turn: Turn): Promise<void> {
    await this.#order({ name, step: "before", turn });
  }

  async close(): Promise<void> {
    if (this.#ended.signal.aborted) return;
    this.#child.disconnect();
    await once(this.#child, "exit");
  }

  async #order(order: Order): Promise<number> {
    this.#child.send(order);
    const [answer] = await once(this.#child, "message", { signal: this.#ended.signal });
    if (typeof answer !== "number") throw new Error(answer);
    return answer;
  }
}
