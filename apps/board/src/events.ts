import type { ServerResponse } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import type { Memory } from "@yardmaster/memory-core";
import { SAFE_HEADERS } from "./replies.js";

/** Commits that come closer together than this share a message. */
const GAP_MS = 50;
const RECONNECT_MS = 1000;

/** Server-sent events: one at once and one after each commit, until the page leaves. */
export async function streamChanges(memory: Memory, response: ServerResponse): Promise<void> {
  const gone = new AbortController();
  response.on("close", () => gone.abort());
  response.writeHead(200, { ...SAFE_HEADERS, "content-type": "text/event-stream" });
  response.write(`retry: ${RECONNECT_MS}\n\n`);
  for await (const _ of memory.changes({ signal: gone.signal })) {
    response.write("data: changed\n\n");
    await pause(GAP_MS);
  }
}
