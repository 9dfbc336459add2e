import type { ChildProcess } from "node:child_process";
import { watch } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import { Random } from "./random.js";
import type { Interface } from "./record.js";

/** Longer than PostgreSQL lets a writer stall, so that the server cuts it off. */
const LONG_FREEZE_MS = 9000;
const FREEZES_TO_A_LONG_ONE = 200;
const SHORT_FREEZES_MS = [5, 25, 120, 450];
const TARGETS: Record<Interface, number> = { cli: 2, batch: 6, mcp: 2 };

export interface Fault {
  kind: "kill" | "freeze";
  via: Interface;
  /** The operation from which it is due. */
  due: number;
  /** How far into the call it strikes, as a share of the time that such a call last took. */
  depth: number;
  freezeMs: number;
}

/** As many freezes as kills, in the order that they fall due. The end of the run is left for those that miss. */
export function scheduleFaults(seed: number, operations: number, kills: number): Fault[] {
  const random = new Random(`${seed} faults`);
  const kinds: Fault["kind"][] = process.platform === "win32" ? ["kill"] : ["kill", "freeze"];
  const faults = kinds.flatMap((kind) =>
    Array.from({ length: kills }, (_, index): Fault => {
      const via = random.weighted(TARGETS);
      const isLong = (index + 1) % FREEZES_TO_A_LONG_ONE === 0;
      return {
        kind,
        via,
        due: random.below(operations * 0.95),
        // A command spends its first half starting Node.
        depth: via === "cli" ? 0.5 + random.fraction() / 2 : random.fraction(),
        freezeMs: isLong ? LONG_FREEZE_MS : random.pick(SHORT_FREEZES_MS),
      };
    }),
  );
  return faults.sort((one, other) => one.due - other.due);
}

/** Resolves when it is time to strike. The signal calls it off. */
export type Cue = (signal: AbortSignal) => Promise<unknown>;

export function partWay({ depth }: Fault, usualMs: number): Cue {
  return (signal) => pause(depth * usualMs, undefined, { signal });
}

/** A timer would seldom hit the instant between writing a Markdown file and taking note of it. */
export function onMarkdownWrite(folder: string): Cue {
  return async (signal) => {
    for await (const { filename } of watch(folder, { signal })) if (filename?.endsWith(".md")) return;
  };
}

/** Strikes unless the answer comes first. Resolves to whether it did, once a frozen process is running again. */
export async function strike(
  fault: Fault,
  child: ChildProcess,
  cue: Cue,
  answer: Promise<unknown>,
): Promise<boolean> {
  const over = new AbortController();
  const isInTime = await Promise.race([answer.then(() => false), cue(over.signal).then(() => true)]);
  over.abort();
  if (!isInTime) return false;
  if (fault.kind === "kill") return child.kill("SIGKILL");
  if (!child.kill("SIGSTOP")) return false;
  await pause(fault.freezeMs);
  child.kill("SIGCONT");
  return true;
}
