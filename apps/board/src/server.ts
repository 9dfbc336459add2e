import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type Memory, YardmasterError } from "@yardmaster/memory-core";
import { badInput, systemCode } from "@yardmaster/memory-core/app-support";
import { READS } from "./api.js";
import { streamChanges } from "./events.js";
import { Gate, LOOPBACK } from "./gate.js";
import { pageFiles } from "./page-files.js";
import { errorReply, jsonReply, type Reply, send } from "./replies.js";

const HIGHEST_PORT = 65_535;
const reads = new Map<string, (memory: Memory, ...words: string[]) => Promise<unknown>>(
  Object.entries(READS).map(([name, read]) => [`/api/${name}`, read]),
);

export interface BoardOptions {
  /** Holds the bundled page. */
  pageFolder: string;
  /** Any free one by default. */
  port?: number | undefined;
}

export interface Board {
  /** The page's address, with the token that every request needs. */
  link: string;
  close(): Promise<void>;
}

/** Serves the page, and what it reads of the memory, to this machine alone. */
export async function serveBoard(memory: Memory, { pageFolder, port = 0 }: BoardOptions): Promise<Board> {
  const gate = new Gate();
  const files = pageFiles(pageFolder, gate.token);

  const answer = async ({ pathname, searchParams }: URL): Promise<Reply> => {
    const read = reads.get(pathname);
    if (read !== undefined) return jsonReply(await read(memory, ...wordsFor(read, searchParams)));
    const file = files.get(pathname);
    if (file !== undefined) return file;
    throw new YardmasterError(
      "NOT_FOUND",
      "The board has no such address.",
      "Open the link that it printed.",
    );
  };
  const handle = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const admitted = gate.admit(request);
    if (!(admitted instanceof URL)) send(response, admitted);
    else if (admitted.pathname === "/events") await streamChanges(memory, response);
    else send(response, await answer(admitted).catch(errorReply));
  };

  const server = createServer(handle);
  return {
    link: `http://${LOOPBACK}:${await listen(server, port)}/?token=${gate.token}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** A read's first parameter is the memory, and the rest are words. */
function wordsFor(read: { length: number }, query: URLSearchParams): string[] {
  const words = query.getAll("word");
  if (words.length >= read.length - 1) return words;
  throw badInput("The request lacks a word that this read needs.", "Give each as `&word=`.");
}

async function listen(server: Server, port: number): Promise<number> {
  const hint = "Name another with --port, or leave that out to take any free one.";
  if (port < 0 || port > HIGHEST_PORT)
    throw badInput(`${port} is not a port from 0 to ${HIGHEST_PORT}.`, hint);
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    if (systemCode(error) === "EADDRINUSE")
      throw new YardmasterError("FAILED", `Port ${port} is in use.`, hint);
    if (systemCode(error) === "EACCES")
      throw new YardmasterError("FAILED", `You may not listen on port ${port}.`, hint);
    throw error;
  }
  return (server.address() as AddressInfo).port;
}
