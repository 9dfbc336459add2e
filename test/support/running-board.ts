import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

export interface RunningBoard {
  link: URL;
  /** A path's address, with the token and these words. */
  address(path: string, ...words: string[]): URL;
}

/** Waits for a `yd board` process to print its link. */
export async function boardOf(child: ChildProcessWithoutNullStreams): Promise<RunningBoard> {
  const first = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
  if (first.done) throw new Error(`yd board printed no link: ${await text(child.stderr)}`);
  const link = new URL(first.value);
  return {
    link,
    address(path, ...words) {
      const address = new URL(path + link.search, link);
      for (const word of words) address.searchParams.append("word", word);
      return address;
    },
  };
}

/** Connects to the board's events, and returns a wait for the next message. */
export async function eventsOf(board: RunningBoard): Promise<() => Promise<void>> {
  const { body } = await fetch(board.address("/events"));
  const stream = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  return async () => {
    for (let chunk = await stream.read(); !chunk.done; chunk = await stream.read())
      if (/^data:/m.test(chunk.value)) return;
    throw new Error("The board ended its events.");
  };
}
