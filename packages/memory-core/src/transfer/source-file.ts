import { type Stats, statSync } from "node:fs";
import { FormatError } from "@yardmaster/formats";
import { systemCode, YardmasterError } from "../errors.js";
import { MAX_IMPORT_BYTES } from "../input/limits.js";

/** Looks at a file that the user named, and refuses one that is absent or too large. */
export function inspectSource(path: string): Stats {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found === undefined)
    throw new YardmasterError("NOT_FOUND", `There is no file ${path}.`, "Check the path.");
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
    if (systemCode(error) === undefined) throw error;
    const message = `${path} cannot be read: ${(error as Error).message}`;
    throw new YardmasterError("BAD_FILE", message, "Give a file that you can read.", { cause: error });
  }
}

/** The same error, saying where in a file its cause is. */
export function located(error: unknown, file: string, line: number | undefined): unknown {
  if (!(error instanceof YardmasterError)) return error;
  const place = line === undefined ? file : `${file}:${line}`;
  return new YardmasterError(error.code, `${place}: ${error.message}`, error.hint, { cause: error });
}
