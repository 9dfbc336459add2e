import { appendFileSync, mkdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { MAX_TEXT_BYTES } from "../input/limits.js";

/**
 * A file of bounded size. Each time it outgrows its limit it loses its middle, and keeps a quarter of the limit from
 * each end. So the latest output is always on disk, to be read while the command runs or after the runner is killed.
 */
export class LogFile {
  #bytesGiven = 0;

  constructor(
    private readonly path: string,
    private readonly mostBytes = MAX_TEXT_BYTES,
  ) {}

  append(text: string): void {
    if (this.#bytesGiven === 0) mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    appendFileSync(this.path, text, { mode: 0o600 });
    this.#bytesGiven += Buffer.byteLength(text);
    if (statSync(this.path).size > this.mostBytes) this.#dropMiddle();
  }

  #dropMiddle(): void {
    const bytes = readFileSync(this.path);
    const kept = Math.floor(this.mostBytes / 4);
    const startLength = nextCharacter(bytes, kept);
    const end = bytes.subarray(nextCharacter(bytes, bytes.length - kept));
    const leftOut = this.#bytesGiven - startLength - end.length;
    truncateSync(this.path, startLength);
    appendFileSync(this.path, `\n[${leftOut} bytes of output are left out here]\n${end}`);
  }
}

/** The first place from `offset` on that is not inside a UTF-8 character. */
function nextCharacter(bytes: Buffer, offset: number): number {
  return ((bytes[offset] ?? 0) & 0xc0) === 0x80 ? nextCharacter(bytes, offset + 1) : offset;
}
