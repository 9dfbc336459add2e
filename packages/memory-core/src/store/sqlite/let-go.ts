import { systemCode, YardmasterError } from "../../errors.js";

/**
 * Runs `work`, which deletes or renames a SQLite file that this process has closed. Windows refuses that for an
 * open file, and the driver keeps one open until its statements are collected. `work` may run twice.
 */
export async function onceLetGo<Result>(file: string, work: () => Result): Promise<Result> {
  for (let isRetry = false; ; isRetry = true) {
    try {
      return work();
    } catch (cause) {
      if (systemCode(cause) !== "EBUSY" && systemCode(cause) !== "EPERM") throw cause;
      if (isRetry) {
        throw new YardmasterError(
          "WORKSPACE_BUSY",
          `${file} must be replaced, but is open in another process or protected: ${(cause as Error).message}.`,
          "Stop the agents, runs and boards that use it, then try again.",
          { cause },
        );
      }
      await collectGarbage();
    }
  }
}

async function collectGarbage(): Promise<void> {
  await new Promise(setImmediate);
  process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
  process.getBuiltinModule("node:vm").runInNewContext("gc()");
  // An addon's objects are freed on the next turn.
  await new Promise(setImmediate);
}
