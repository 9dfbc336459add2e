import { createReadStream } from "node:fs";
import { FormatError, type Place } from "./format-error.js";

const LINE_FEED = 0x0a;
const UTF8 = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true });

/** UTF-8 bytes as text, without a byte-order mark. Invalid bytes are refused. */
export function decodeText(bytes: Uint8Array, place: Place): string {
  try {
    return UTF8.decode(bytes);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new FormatError(place, "The file is not UTF-8 text.", "Save it as UTF-8 and try again.");
  }
}

/** Streams a file's lines. Unlike `readline`, it refuses invalid bytes rather than replacing them. */
export async function forEachLine(file: string, visit: (text: string, line: number) => void): Promise<void> {
  let line = 0;
  let pieces: Buffer[] = [];
  const endLine = (): void => {
    line += 1;
    visit(decodeText(Buffer.concat(pieces), { file, line }), line);
    pieces = [];
  };
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      pieces.push(chunk.subarray(start, end));
      endLine();
      start = end + 1;
    }
    pieces.push(chunk.subarray(start));
  }
  endLine();
}
