import { type Stats, statSync } from "node:fs";
import { FormatError } from "@yardmaster/formats";
import { systemCode, YardmasterError } from "../errors.js";
import { MAX_IMPORT_BYTES } from "../input/limits.js";

/** Looks at a file that the user named, and refuses one that is absent or too large. */
export function inspectSource(path: string): Stats {
  let found: Stats;
  try {
    found = statSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
  if (found.size > MAX_IMPORT_BYTES) {
    throw new YardmasterError(
      "LIMIT_EXCEEDED",
      `${path} is over the limit of 1 GiB.`,
      "Split it into smaller files.",
    );
  }
  return found;
}

/** Runs a reader from the formats package, and turns its complaints into this package's errors. */
export async function readSource<Content>(
  path: string,
  read: (path: string) => Content | Promise<Content>,
): Promise<Content> {
  inspectSource(path);
  try {
    return await read(path);
  } catch (error) {
    if (error instanceof FormatError) {
      const place = error.line === undefined ? error.file : `${error.file}:${error.line}`;
      throw new YardmasterError("BAD_FILE", `${place}: ${error.message}`, error.hint, { cause: error });
    }
    throw systemCode(error) === undefined ? error : unreadable(path, error);
  }
}

function unreadable(path: string, cause: unknown): YardmasterError {
  if (systemCode(cause) === "ENOENT" || systemCode(cause) === "ENOTDIR") {
    return new YardmasterError("NOT_FOUND", `There is no file ${path}.`, "Check the path.", { cause });
  }
  const message = `${path} cannot be read: ${(cause as Error).message}`;
  return new YardmasterError("BAD_FILE", message, "Give a file that you can read.", { cause });
}

/** The same error, saying where in a file its cause is. */
export function located(error: unknown, file: string, line: number | undefined): unknown {
  if (!(error instanceof YardmasterError)) return error;
  const place = line === undefined ? file : `${file}:${line}`;
  return new YardmasterError(error.code, `${place}: ${error.message}`, error.hint, { cause: error });
}
