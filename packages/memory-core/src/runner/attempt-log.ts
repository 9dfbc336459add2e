import { stripVTControlCharacters } from "node:util";
import { redactSecrets } from "../secrets/redact.js";
import { LogFile } from "./log-file.js";

const END_LENGTH = 2000;
/** Output is held back until a secret in it must be whole, but no more than this. */
const MOST_HELD = 256 * 1024;
/** What stays held when an endless line has to be cut: enough to see a secret that spans the cut. */
const MARGIN = 16 * 1024;

export type Channel = "stdout" | "stderr";

/** A command's output on its way to disk. Secrets are replaced first, even one that arrives in pieces. */
export class AttemptLog {
  redacted = 0;
  /** Set if the file could not be written. */
  failure: Error | undefined;
  readonly #held = { stdout: "", stderr: "" };
  readonly #ends = { stdout: "", both: "" };
  readonly #file: LogFile;

  constructor(path: string) {
    this.#file = new LogFile(path);
  }

  write(channel: Channel, text: string): void {
    const pending = this.#held[channel] + text;
    const cut = safeCut(pending);
    this.#held[channel] = pending.slice(cut);
    this.#append(channel, pending.slice(0, cut));
  }

  /** Writes what is held, and returns the end of the output since the last call. */
  finishStep(): { stdout: string; both: string } {
    for (const channel of ["stdout", "stderr"] as const) {
      if (this.#held[channel] !== "") this.#append(channel, `${this.#held[channel]}\n`);
      this.#held[channel] = "";
    }
    const ends = { stdout: tidyEnd(this.#ends.stdout), both: tidyEnd(this.#ends.both) };
    Object.assign(this.#ends, { stdout: "", both: "" });
    return ends;
  }

  #append(channel: Channel, raw: string): void {
    if (raw === "") return;
    const { text, count } = clean(raw);
    this.redacted += count;
    for (const end of channel === "stdout" ? (["stdout", "both"] as const) : (["both"] as const)) {
      this.#ends[end] = (this.#ends[end] + text).slice(-2 * END_LENGTH);
    }
    try {
      this.#file.append(text);
    } catch (error) {
      this.failure ??= error as Error;
    }
  }
}

function clean(raw: string): { text: string; count: number } {
  // Colour codes inside a secret would hide it.
  return redactSecrets(stripVTControlCharacters(raw).replaceAll("\0", "").toWellFormed());
}

/** How much can be judged now: whole lines, short of a private key that has not ended. */
function safeCut(text: string): number {
  const keyStart = text.lastIndexOf("-----BEGIN");
  const lineEnd = text.lastIndexOf("\n");
  const keyEnd = text.indexOf("-----END", keyStart);
  const isKeyOpen = keyStart !== -1 && (keyEnd === -1 || keyEnd > lineEnd);
  const cut = (isKeyOpen ? text.lastIndexOf("\n", keyStart) : lineEnd) + 1;
  return text.length - cut <= MOST_HELD ? cut : forcedCut(text);
}

/** A place near the end where cutting changes nothing: it splits no secret, colour code or character. */
function forcedCut(text: string): number {
  const latest = text.length - MARGIN;
  // An odd stride cannot keep step with a run of surrogate pairs.
  for (let cut = latest; cut > MARGIN; cut -= 1021) {
    const [before, after] = [text.slice(cut - MARGIN, cut), text.slice(cut, cut + MARGIN)];
    if (clean(before).text + clean(after).text === clean(before + after).text) return cut;
  }
  return latest;
}

function tidyEnd(text: string): string {
  const trimmed = text.trim();
  return trimmed.length <= END_LENGTH ? trimmed : `…${trimmed.slice(-END_LENGTH).toWellFormed()}`;
}
