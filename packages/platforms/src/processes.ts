import { readFileSync, readlinkSync } from "node:fs";

export interface ProcessInfo {
  pid: number;
  parent: number;
  argv: string[];
}

/** The processes that we can see. */
export interface ProcessTable {
  find(pid: number): ProcessInfo | undefined;
  /** What tells this table's pids from the same numbers in another container, where there are containers. */
  scope(): string | undefined;
}

const PS_TIMEOUT_MS = 2000;

export function systemProcesses(): ProcessTable {
  if (process.platform === "linux") return procProcesses();
  if (process.platform === "win32") return { find: () => undefined, scope: () => undefined };
  return psProcesses();
}

function procProcesses(): ProcessTable {
  return {
    find: (pid) =>
      ifVisible(() => {
        // "pid (name) state parent ...", where the name may itself hold spaces and brackets.
        const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
        const parent = Number(stat.slice(stat.lastIndexOf(")")).split(" ")[2]);
        return { pid, parent, argv: readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0") };
      }),
    scope: () =>
      ifVisible(() => {
        const machine = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").slice(0, 4);
        const namespace = Number(readlinkSync("/proc/self/ns/pid").replace(/\D/g, ""));
        return machine + namespace.toString(36).slice(-4);
      }),
  };
}

/** One `ps` call for every process, as a call for each ancestor would cost milliseconds apiece. */
export function psProcesses(): ProcessTable {
  const listing = ifVisible(() =>
    process
      .getBuiltinModule("node:child_process")
      .execFileSync("/bin/ps", ["-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "args="], {
        encoding: "utf8",
        stdio: ["ignore", "pipe", "ignore"],
        maxBuffer: Number.POSITIVE_INFINITY,
        timeout: PS_TIMEOUT_MS,
      }),
  );
  return {
    find(pid): ProcessInfo | undefined {
      const [, parent, command] = new RegExp(`^ *${pid} +(\\d+) +(.*)`, "m").exec(listing ?? "") ?? [];
      // `ps` joins arguments with spaces. One before a capitalised folder, as in "Application Support/", is a path's.
      return command === undefined
        ? undefined
        : { pid, parent: Number(parent), argv: command.split(/ (?![A-Z][^ /]*\/)/) };
    },
    scope: () => undefined,
  };
}

/** A process may end at any moment, and a sandbox may forbid looking. Neither is the caller's failure. */
function ifVisible<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Nearest first, as far up as can be seen. */
export function* ancestorsOf(pid: number, table: ProcessTable): Generator<ProcessInfo> {
  // A pid that is reused during the walk could close a loop.
  const seen = new Set<number>();
  let current = table.find(pid);
  while (current && !seen.has(current.parent)) {
    seen.add(current.parent);
    current = table.find(current.parent);
    if (current) yield current;
  }
}
