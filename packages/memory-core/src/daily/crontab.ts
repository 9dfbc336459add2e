import type { SpawnSyncReturns } from "node:child_process";
import { systemCode, YardmasterError } from "../errors.js";
import type { Environment } from "../project/types.js";

/** crontab exits 1 both for a user who has none and for a failure. Only its words tell them apart. */
const HAS_NONE = /^$|no crontab for|No such file or directory/i;

/** One character for each byte, so that others' lines come back unchanged in any encoding. */
const BYTES = "latin1";

/** Replaces the lines that end in `tag` with `lines`. Returns whether that changed anything. */
export function replaceTagged(env: Environment, tag: string, lines: readonly string[]): boolean {
  const listed = crontab(env, "-l");
  if (listed.status !== 0 && !(listed.status === 1 && HAS_NONE.test(listed.stderr.trim())))
    throw failure(listed);
  const present = listed.stdout === "" ? [] : listed.stdout.replace(/\n$/, "").split("\n");
  const isOurs = (line: string): boolean => line.trimEnd().endsWith(tag);
  const wanted = lines.map((line) => Buffer.from(line).toString(BYTES));
  if (present.filter(isOurs).join("\n") === wanted.join("\n")) return false;
  const table = [...present.filter((line) => !isOurs(line)), ...wanted].map((line) => `${line}\n`).join("");
  const written = crontab(env, "-", table);
  if (written.status !== 0) throw failure(written);
  return true;
}

function crontab(env: Environment, argument: string, input = ""): SpawnSyncReturns<string> {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  return spawnSync("crontab", [argument], { env: { ...env, LC_ALL: "C" }, input, encoding: BYTES });
}

function failure({ error, stderr, status, signal }: SpawnSyncReturns<string>): YardmasterError {
  if (systemCode(error) === "ENOENT") {
    return new YardmasterError(
      "FAILED",
      "crontab was not found on the PATH.",
      "Install cron, or have this system's scheduler run `agent-context daily`.",
    );
  }
  return new YardmasterError(
    "FAILED",
    `crontab failed, and the schedule is unchanged: ${stderr?.trim() || error?.message || `it ended with ${signal ?? status}`}`,
    "Check that `crontab -l` works for this user.",
  );
}
