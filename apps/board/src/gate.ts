import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { badInput } from "@yardmaster/memory-core/app-support";
import { jsonReply, type Reply } from "./replies.js";

export const LOOPBACK = "127.0.0.1";
/** Any port, as a tunnel may forward another. A site that points its own name at loopback still sends that name. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const PRINTED_LINK = "Open the whole link that `yd board` printed. It is new at each start.";

/** Keeps out other users of this machine, and other sites open in the browser. */
export class Gate {
  readonly token = randomBytes(16).toString("hex");

  /** The address asked for, or the refusal. */
  admit({ headers, method, url = "" }: IncomingMessage): URL | Reply {
    if (!LOCAL_HOST.test(headers.host ?? ""))
      return refusal(403, `The board answers only as ${LOOPBACK} or localhost.`, PRINTED_LINK);
    const address = URL.parse(url, `http://${LOOPBACK}`);
    if (address === null || !this.#isToken(address.searchParams.get("token") ?? ""))
      return refusal(403, "The token is missing or wrong.", PRINTED_LINK);
    if (method === "GET") return address;
    return {
      ...refusal(405, "The board is read-only.", "Make changes with the `yd` commands."),
      headers: { allow: "GET" },
    };
  }

  #isToken(word: string): boolean {
    const [given, wanted] = [Buffer.from(word), Buffer.from(this.token)];
    return given.length === wanted.length && timingSafeEqual(given, wanted);
  }
}

function refusal(status: number, message: string, hint: string): Reply {
  return jsonReply({ error: badInput(message, hint) }, status);
}
