import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Bundle } from "../bundle.js";
import { FormatError } from "../format-error.js";
import { isFile, readRecord } from "../source-parts.js";
import { decodeText } from "../text.js";

const LARGEST_FILE = 64 * 1024 * 1024;

export const MARKDOWN = /\.md$/i;

export interface SourceFile {
  file: string;
  /** With line feeds. */
  text: string;
  modifiedAt: number;
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** In order of name, without hidden ones. A folder that is not there has none. */
export function entriesIn(folder: string): Dirent[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function filesIn(folder: string, pattern: RegExp): string[] {
  return entriesIn(folder)
    .filter((entry) => !entry.isDirectory() && pattern.test(entry.name))
    .map(({ name }) => join(folder, name));
}

/** For telling formats apart, so a bad byte is passed over here and reported when the file is read. */
export function mentions(file: string, pattern: RegExp): boolean {
  return isFile(file) && statSync(file).size <= LARGEST_FILE && pattern.test(readFileSync(file, "utf8"));
}

export function leaveOut(bundle: Bundle, file: string, id: string, reason: string, line = 1): void {
  bundle.leftOut.push({ what: "record", id, reason, file, line });
}

export function readEach(bundle: Bundle, files: readonly string[], read: (source: SourceFile) => void): void {
  for (const file of files)
    readRecord(bundle, () => {
      // A link can come with a clone, and lead to any file of the user's.
      if (lstatSync(file).isSymbolicLink()) return leaveOut(bundle, file, basename(file), "it is a link");
      const found = statSync(file);
      if (!found.isFile() || found.size > LARGEST_FILE)
        throw new FormatError(
          { file },
          "It is not a text file of up to 64 MiB.",
          "Move it away, or split it.",
        );
      const text = decodeText(readFileSync(file), { file }).replace(/\r\n?/g, "\n");
      if (text.trim() === "") leaveOut(bundle, file, basename(file), "it is empty");
      else read({ file, text, modifiedAt: Math.floor(found.mtimeMs) });
    });
}

export function stemOf(file: string): string {
  return basename(file).replace(MARKDOWN, "");
}
