import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { writeFailure, YardmasterError } from "../errors.js";
import { randomWord } from "../store/ids.js";

// For files that are someone else's, of which we change a part.

/** Every byte of it, a byte-order mark too. Undefined if there is none. */
export function readTextFile(file: string): string | undefined {
  try {
    return existsSync(file)
      ? new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file))
      : undefined;
  } catch (error) {
    throw new YardmasterError(
      "BAD_FILE",
      `${file} cannot be read as UTF-8 text: ${(error as Error).message}.`,
      "Mend it, or name another file.",
      { cause: error },
    );
  }
}

/** Replaces it whole or not at all, keeping its mode and any link that leads to it. A new file gets `newMode`. */
export function writeTextFile(file: string, text: string, newMode?: number): void {
  const target = existsSync(file) ? realpathSync.native(file) : file;
  const draft = `${target}.${randomWord(8)}`;
  try {
    mkdirSync(dirname(target), { recursive: true });
    const mode = statSync(target, { throwIfNoEntry: false })?.mode ?? newMode;
    writeFileSync(draft, text, { mode, flush: true });
    // The umask has its say when a file is made.
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw writeFailure(`${file} cannot be written`, error, `Allow writes to ${dirname(target)}.`);
  }
}
