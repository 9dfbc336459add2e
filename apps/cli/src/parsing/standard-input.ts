import { createReadStream } from "node:fs";
import { YardmasterError } from "@yardmaster/memory-core";
import { badInput, MAX_TEXT_BYTES, systemCode, textTooLarge } from "@yardmaster/memory-core/app-support";

/** Room for a byte-order mark and a line ending; the core holds the text itself to the exact limit. */
const ALLOWANCE_BYTES = 5;
const LINE_FEED = 0x0a;

/** All of a stream, stopping at the limit. */
async function readUpToLimit(what: string, stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_TEXT_BYTES + ALLOWANCE_BYTES) throw textTooLarge(what);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readStandardInput(): Promise<string> {
  const what = "text on standard input";
  // As in a shell's $(...), the line ending that `echo` adds is no part of the text.
  return asText(`The ${what}`, await readUpToLimit(what, process.stdin)).replace(/\r?\n$/, "");
}

/** A file's text to the last byte, or that of standard input where `path` is `-`. */
export async function readExactly(path: string): Promise<string> {
  const what = path === "-" ? "text on standard input" : `file ${path}`;
  const bytes = await readUpToLimit(what, path === "-" ? process.stdin : createReadStream(path)).catch(
    (error: Error) => {
      if (error instanceof YardmasterError) throw error;
      const code = systemCode(error) === "ENOENT" ? "NOT_FOUND" : "BAD_FILE";
      throw new YardmasterError(
        code,
        `The ${what} cannot be read: ${error.message}.`,
        "Give a file's path, or - for standard input.",
      );
    },
  );
  return asText(`The ${what}`, bytes, { keepByteOrderMark: true });
}

export function asText(subject: string, bytes: Buffer, { keepByteOrderMark = false } = {}): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: keepByteOrderMark }).decode(bytes);
  } catch {
    throw badInput(`${subject} is not UTF-8.`, "Convert it to UTF-8 and try again.");
  }
}

/**
 * Each line as soon as it ends, or null for one over `mostBytes`, which is not kept. `node:readline` has no
 * limit, and also ends lines at characters that JSON text may hold.
 */
export async function* linesOf(
  stream: AsyncIterable<Buffer>,
  mostBytes: number,
): AsyncGenerator<Buffer | null> {
  let pieces: Buffer[] = [];
  let size = 0;
  const keep = (piece: Buffer): void => {
    size += piece.length;
    if (size <= mostBytes) pieces.push(piece);
  };
  const endLine = (): Buffer | null => {
    const line = size <= mostBytes ? Buffer.concat(pieces) : null;
    [pieces, size] = [[], 0];
    return line;
  };
  for await (let chunk of stream) {
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED)) {
      keep(chunk.subarray(0, end));
      yield endLine();
      chunk = chunk.subarray(end + 1);
    }
    keep(chunk);
  }
  if (size > 0) yield endLine();
}
