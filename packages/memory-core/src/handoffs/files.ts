import { lstatSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCode, writeFailure, YardmasterError } from "../errors.js";
import { MAX_TEXT_BYTES, textTooLarge } from "../input/limits.js";
import { checkText } from "../input/text.js";
import { readTextFile } from "../project/text-file.js";

export const HANDOFFS_FOLDER = ".claude/handoffs";

/** Changes whenever the file does. Undefined for all but a plain file: a link may have come with a clone. */
export function signatureOf(file: string): string | undefined {
  const found = lstatSync(file, { throwIfNoEntry: false });
  return found?.isFile() ? [found.size, found.mtimeMs, found.ctimeMs].join(" ") : undefined;
}

/** The signature of each handoff file in a workspace, by name. A folder that cannot be listed has none. */
export function scanFiles(workspace: string): Map<string, string> {
  const folder = join(workspace, HANDOFFS_FOLDER);
  const files = new Map<string, string>();
  try {
    for (const name of readdirSync(folder)) {
      const signature = /^(?!\.|readme\.md$).*\.md$/i.test(name) && signatureOf(join(folder, name));
      if (signature) files.set(name, signature);
    }
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
  }
  return files;
}

/** With plain line ends. An empty file is refused, as it is more likely a save cut short than a handoff. */
export function readHandoffText(file: string): string {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_TEXT_BYTES)
    throw textTooLarge(`file ${file}`);
  const text = (readTextFile(file) ?? "").replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  checkText(`file ${file}`, text);
  if (text.trim() === "")
    throw new YardmasterError("BAD_FILE", `${file} is empty.`, "Write it, or remove it.");
  return text;
}

/** Returns false, having written nothing, if there is a file already. */
export function createFile(file: string, text: string): boolean {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: "wx", flush: true });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" && syscall === "open") return false;
    // The start of one would be taken in as the latest handoff.
    if (syscall === "write" || syscall === "fsync") rmSync(file, { force: true });
    throw writeFailure(
      `${file} cannot be written`,
      error,
      `Make ${dirname(file)} a folder that allows writes.`,
    );
  }
}
