import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { SECOND } from "../input/time.js";

const GRACE_MS = 3 * SECOND;
const POLL_MS = 20;

interface Process {
  pid: number;
  parent: number;
  /** Its session on Linux, which holds every group that it starts; elsewhere its group. */
  family: number;
  hasEnded: boolean;
  /** Tells it from a later process with the same pid. */
  birth: string;
}

function fromProc(pid: number): Process[] {
  try {
    // "pid (name) state parent group session ...", where the name may hold spaces and brackets.
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return [
      {
        pid,
        parent: Number(fields[1]),
        family: Number(fields[3]),
        hasEnded: fields[0] === "Z",
        birth: `${fields[19]}`,
      },
    ];
  } catch {
    // It has just gone.
    return [];
  }
}

function fromPs(selection: string[]): Process[] {
  // BSD's ps would take all that follows the first = for a heading.
  const columns = ["pid", "ppid", "pgid", "stat", "lstart"].flatMap((name) => ["-o", `${name}=`]);
  const listing =
    spawnSync("/bin/ps", [...selection, ...columns], {
      encoding: "utf8",
      env: {},
    }).stdout ?? "";
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S+) +(.*\S)/gm)].map(
    ([, pid, parent, group, state = "", birth = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      family: Number(group),
      hasEnded: state.startsWith("Z"),
      birth,
    }),
  );
}

function allProcesses(): Process[] {
  if (process.platform !== "linux") return fromPs(["-A"]);
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? fromProc(Number(name)) : []));
}

/** What, with its pid, identifies a process. Undefined if there is none, and on Windows. */
export function birthOf(pid: number): string | undefined {
  if (process.platform === "win32") return undefined;
  return (process.platform === "linux" ? fromProc(pid) : fromPs(["-p", String(pid)]))[0]?.birth;
}

/** Pids mean nothing after a restart, or in another container. */
export function pidScope(): string {
  if (process.platform === "darwin")
    return execFileSync("/usr/sbin/sysctl", ["-n", "kern.bootsessionuuid"], { encoding: "utf8" });
  if (process.platform !== "linux") return "";
  return `${readFileSync("/proc/sys/kernel/random/boot_id", "latin1").trim()} ${birthOf(1)}`;
}

/** Returns whether there was anyone to signal. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Ends a session leader and all that it started, asking first. Resolves when they are gone. */
export async function endProcessTree(leader: number): Promise<void> {
  if (process.platform === "win32") {
    // Windows looks for a program in the working folder first, so that must not be the project's.
    spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], {
      cwd: dirname(process.execPath),
      windowsHide: true,
    });
    return;
  }
  // A sandbox may forbid listing processes. The leader's group can still be reached.
  if (birthOf(process.pid) === undefined) return void signal(-leader, "SIGKILL");

  // Remembered, because a child that made a session of its own can be found only while its parent lives.
  const families = new Set([leader]);
  const survivors = (): Process[] => {
    const all = allProcesses();
    const members = new Map<number, Process>();
    for (let known = -1; known !== members.size; ) {
      known = members.size;
      for (const each of all)
        if (families.has(each.family) || members.has(each.parent)) members.set(each.pid, each);
      for (const { family } of members.values()) families.add(family);
    }
    return [...members.values()].filter(({ hasEnded }) => !hasEnded);
  };

  for (const { pid } of survivors()) if (signal(pid, "SIGTERM")) signal(pid, "SIGCONT");
  for (
    let waited = 0, left = survivors();
    left.length > 0 && waited < 2 * GRACE_MS;
    waited += POLL_MS, left = survivors()
  ) {
    if (waited >= GRACE_MS) for (const { pid } of left) signal(pid, "SIGKILL");
    await pause(POLL_MS);
  }
}
