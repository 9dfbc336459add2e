import { badInput, MAX_TEXT_BYTES, textTooLarge } from "@yardmaster/memory-core/app-support";

export function readStandardInput(): Promise<string> {
  return readText("standard input", process.stdin);
}

/** Every byte of a stream as text. It stops reading at the limit. */
export async function readText(what: string, stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    // The allowance is for a final line ending; the core holds the text itself to the exact limit.
    if (size > MAX_TEXT_BYTES + 2) throw textTooLarge(`text on ${what}`);
    chunks.push(chunk);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(Buffer.concat(chunks));
  } catch {
    throw badInput(`The text on ${what} is not UTF-8.`, "Convert it to UTF-8 and try again.");
  }
}
