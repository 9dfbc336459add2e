import { readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { systemCode } from "../errors.js";

/** Where a pid means the same process: this host, and on Linux this container. */
function pidSpace(): string {
  try {
    return `${hostname()} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return hostname();
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) !== "ESRCH";
  }
}

/** Names a process for a later {@link hasEnded}. Undefined if it cannot be seen from here, as in a sandbox. */
export function processName(pid: number | null): string | undefined {
  return pid !== null && exists(pid) ? `${pid} ${pidSpace()}` : undefined;
}

/** False wherever it cannot be told. */
export function hasEnded(name: string): boolean {
  const pid = Number.parseInt(name, 10);
  return name === `${pid} ${pidSpace()}` && !exists(pid);
}
