import { closeSync, openSync, readSync } from "node:fs";
import { type Fields, fingerprint, parseObject } from "./values.js";

const LINE_FEED = 0x0a;
const CHUNK_BYTES = 1 << 18;
const LONGEST_LINE_BYTES = 1 << 26;
const SEAL_BYTES = 2048;

/** How far a file has been read, and a seal over the bytes at both ends of that stretch. */
export interface Cursor {
  offset: number;
  seal: number;
}

export function withFile<Result>(file: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(file, "r");
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function bytesAt(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
}

export function opening(descriptor: number, length: number): string {
  return bytesAt(descriptor, 0, length).toString();
}

export function cursorAt(descriptor: number, offset: number): Cursor {
  const length = Math.min(offset, SEAL_BYTES);
  const ends = [0, offset - length].map((start) => bytesAt(descriptor, start, length).toString("latin1"));
  return { offset, seal: fingerprint(ends.join("")) };
}

/**
 * Visits each line from `start` on, with `undefined` for one that is no JSON object or is too long to hold.
 * A last line that neither ends nor parses is half written, and is left for the next read.
 */
export function readRecords(
  descriptor: number,
  start: number,
  visit: (record: Fields | undefined) => void,
): { offset: number; halfWritten: boolean } {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  // A line that outgrew the buffer is read again once its end is known.
  const longLine = (from: number, to: number): string | undefined =>
    to - from > LONGEST_LINE_BYTES ? undefined : bytesAt(descriptor, from, to - from).toString();
  let lineStart = start;
  let position = start;
  for (;;) {
    const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, CHUNK_BYTES, position));
    if (chunk.length === 0) break;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, end + 1)) {
      const line =
        lineStart < position
          ? longLine(lineStart, position + end)
          : chunk.toString("utf8", lineStart - position, end);
      if (line === undefined) visit(undefined);
      else if (line.trim()) visit(parseObject(line));
      lineStart = position + end + 1;
    }
    position = lineStart > position ? lineStart : position + chunk.length;
  }
  const rest = longLine(lineStart, position);
  const last = rest ? parseObject(rest) : undefined;
  if (!last) return { offset: lineStart, halfWritten: rest?.trim() !== "" };
  visit(last);
  return { offset: position, halfWritten: false };
}
