import { fstatSync, readFileSync } from "node:fs";
import { FormatError } from "../format-error.js";
import { isClaudeCode, takeClaudeCode } from "./claude-code.js";
import { isCodex, takeCodex } from "./codex.js";
import type { TranscriptPlatform } from "./digest.js";
import { isGeminiCli, takeGeminiCli } from "./gemini-cli.js";
import { type Cursor, cursorAt, opening, readRecords, withFile } from "./lines.js";
import { blankNotes, type Notes } from "./notes.js";
import { Recorder } from "./recorder.js";
import { settle } from "./settle.js";
import { type Fields, parseObject } from "./values.js";

const LINES_TO_RECOGNISE = 1000;
const LARGEST_DOCUMENT_MIB = 256;
const DOCUMENT_OPENING = /^\s*\{[ \t]*\r?\n/;

const READERS = [
  { platform: "codex", recognises: isCodex, take: takeCodex },
  { platform: "gemini-cli", recognises: isGeminiCli, take: takeGeminiCli },
  { platform: "claude-code", recognises: isClaudeCode, take: takeClaudeCode },
] as const;

export interface TextRules {
  /** Text that contains this is never taken in. */
  ignore?: string;
  /** Applied to each text that is kept, before it is shortened. */
  clean?: (text: string) => string;
}

export interface FileState {
  platform: TranscriptPlatform;
  cursor: Cursor;
  halfWritten: boolean;
  notes: Notes;
}

function notATranscript(file: string): FormatError {
  return new FormatError(
    { file },
    "The file is not a Claude Code, Codex or Gemini CLI transcript.",
    "Give the session's own .jsonl or .json file, unpacked if it is compressed.",
  );
}

/** Reads one file on from `earlier`, or from its start if it is no longer the file that was read then. */
export function readFile(file: string, earlier: FileState | undefined, rules: TextRules): FileState {
  return withFile(file, (descriptor) => {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw notATranscript(file);
    const isDocument = DOCUMENT_OPENING.test(opening(descriptor, 64));
    const resumed =
      earlier && !isDocument && cursorAt(descriptor, earlier.cursor.offset).seal === earlier.cursor.seal
        ? earlier
        : undefined;
    const notes = resumed ? structuredClone(resumed.notes) : blankNotes();
    const recorder = new Recorder(notes, rules.ignore);
    let reader = READERS.find(({ platform }) => platform === resumed?.platform);

    const visit = (record: Fields | undefined): void => {
      if (record) reader ??= READERS.find(({ recognises }) => recognises(record));
      if (!record) notes.unreadableLines += 1;
      else if (!reader?.take(record, recorder)) notes.unknownRecords += 1;
      if (!reader && notes.unreadableLines + notes.unknownRecords > LINES_TO_RECOGNISE)
        throw notATranscript(file);
    };
    if (isDocument) visit(readDocument(file, stats.size));
    const { offset, halfWritten } = isDocument
      ? { offset: stats.size, halfWritten: false }
      : readRecords(descriptor, resumed?.cursor.offset ?? 0, visit);
    if (!reader) throw notATranscript(file);
    settle(notes, rules.clean ?? ((text) => text));
    return { platform: reader.platform, cursor: cursorAt(descriptor, offset), halfWritten, notes };
  });
}

/** Gemini CLI's older format is one document, rewritten on every change, so it is read whole each time. */
function readDocument(file: string, size: number): Fields | undefined {
  if (size <= LARGEST_DOCUMENT_MIB * 2 ** 20) return parseObject(readFileSync(file, "utf8"));
  throw new FormatError(
    { file },
    `The file is a single JSON document of over ${LARGEST_DOCUMENT_MIB} MiB.`,
    "Resume the session in a current Gemini CLI, and give the .jsonl file that it writes.",
  );
}
