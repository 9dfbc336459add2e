import type { Call, Failure, Keyed } from "./notes.js";
import { fingerprint, pushBounded, takeOut } from "./values.js";

const KEPT_FAILURES = 12;
const KEPT_STEPS = 4;
const LAUNCHER = /^(?:cd \S+ && )?(?:\/\S*\/)?(python)[\d.]*(?= )/;
const LOOKS_ONLY =
  /^(?:cd \S+ && )?(?:ls|cat|head|tail|grep|rg|find|pwd|wc|which|echo|diff|tree|sleep|sed -n|git (?:status|diff|log|show))\b[^>]*$/;

function keyed(raw: string, identity = raw): Keyed {
  return { key: fingerprint(identity), text: { raw } };
}

export function commandCall(tool: string, command: string): Call {
  // `cd app && python x.py` and `/usr/bin/python3 x.py` are two tries at one thing.
  const goal = fingerprint(command.trim().replace(LAUNCHER, "$1"));
  return { kind: "command", tool, targets: [keyed(command)], goal, looksOnly: LOOKS_ONLY.test(command) };
}

/** A path relative to `cwd` if it lies inside. The transcript may come from another system, so both separators count. */
export function within(cwd: string, path: string): string {
  const inside = cwd !== "" && path.startsWith(cwd) && /[/\\]/.test(path.charAt(cwd.length));
  return inside ? path.slice(cwd.length + 1) : path;
}

export function editCall(tool: string, paths: string[], cwd: string): Call {
  const targets = paths.filter(Boolean).map((path) => keyed(path, within(cwd, path)));
  return { kind: "edit", tool, targets, goal: targets[0]?.key ?? 0, looksOnly: false };
}

export function otherCall(tool: string, target = "", kind: "todo" | "other" = "other"): Call {
  const targets = target ? [keyed(target)] : [];
  return { kind, tool, targets, goal: fingerprint(tool + target), looksOnly: true };
}

function sameGoal(one: Call, other: Call): boolean {
  return one.goal === other.goal && one.kind === other.kind;
}

export function noteFailure(failures: Failure[], call: Call, output: string): void {
  takeOut(failures, (earlier) => !earlier.fixedBy && sameGoal(earlier.call, call));
  pushBounded(failures, { call, output: { raw: output }, since: [], fixedBy: null }, KEPT_FAILURES);
}

/** A call that worked either ends an open failure, or may be a step towards ending it. */
export function noteSuccess(failures: Failure[], call: Call): void {
  for (const failure of failures) {
    if (failure.fixedBy) continue;
    if (sameGoal(failure.call, call)) failure.fixedBy = call;
    else if (!call.looksOnly && failure.call.kind === "command") {
      takeOut(failure.since, (step) => sameGoal(step, call));
      pushBounded(failure.since, call, KEPT_STEPS);
    }
  }
}
