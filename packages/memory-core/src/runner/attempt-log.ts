import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { redactSecrets } from "../secrets/redact.js";

const END_LENGTH = 2000;
/** Output is held back until a secret in it must be whole, but no more than this. */
const MOST_HELD = 256 * 1024;

export type Channel = "stdout" | "stderr";

/** A command's output on its way to disk. Secrets are replaced first, even one that arrives in pieces. */
export class AttemptLog {
  redacted = 0;
  /** Set if the file could not be written. */
  failure: Error | undefined;
  readonly #held = { stdout: "", stderr: "" };
  readonly #ends = { stdout: "", both: "" };
  #exists = false;

  constructor(private readonly file: string) {}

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
    // Colour codes inside a secret would hide it.
    const { text, count } = redactSecrets(stripVTControlCharacters(raw).replaceAll("\0", ""));
    this.redacted += count;
    for (const end of channel === "stdout" ? (["stdout", "both"] as const) : (["both"] as const)) {
      this.#ends[end] = (this.#ends[end] + text).slice(-2 * END_LENGTH);
    }
    try {
      if (!this.#exists) mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
      this.#exists = true;
      appendFileSync(this.file, text, { mode: 0o600 });
    } catch (error) {
      this.failure ??= error as Error;
    }
  }
}

/** How much can be judged now: whole lines, short of a private key that has not ended. */
function safeCut(text: string): number {
  const keyStart = text.lastIndexOf("-----BEGIN");
  const lineEnd = text.lastIndexOf("\n");
  const keyEnd = text.indexOf("-----END", keyStart);
  const isKeyOpen = keyStart !== -1 && (keyEnd === -1 || keyEnd > lineEnd);
  const cut = (isKeyOpen ? text.lastIndexOf("\n", keyStart) : lineEnd) + 1;
  if (text.length - cut <= MOST_HELD) return cut;
  const wordEnd = Math.max(lineEnd, text.lastIndexOf(" ", text.length - 1024)) + 1;
  return text.length - wordEnd <= MOST_HELD / 2 ? wordEnd : text.length;
}

function tidyEnd(text: string): string {
  const trimmed = text.trim();
  return trimmed.length <= END_LENGTH ? trimmed : `…${trimmed.slice(-END_LENGTH).toWellFormed()}`;
}
