import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";

/** The chunks that one verb runs, as members of an object literal, and the code that V8 compiled from them. */
export interface Bundle {
  /** The build makes it pure ASCII, which is decoded several times faster than UTF-8. */
  source: string;
  code?: Buffer | undefined;
}

/** The file starts with the lengths of the source and of the code. */
const HEADER_BYTES = 8;

/**
 * One verb's bundle in a file, which spares later runs most of their start-up. It fits only the build and the
 * Node that made it, so both are in its name. Failing to read or write it costs only time.
 */
export class CodeCache {
  readonly #folders: string[];
  readonly #name: string;

  constructor(distFolder: string, buildId: string, verb: string) {
    this.#name = `${buildId}-${process.version}-${process.platform}-${process.arch}-${verb.replace(/\W/g, "-")}.v8`;
    const { XDG_CACHE_HOME, LOCALAPPDATA, HOME = "" } = process.env;
    const userCaches = XDG_CACHE_HOME || LOCALAPPDATA || join(HOME, ".cache");
    // The user's own folder serves installs that are read-only.
    this.#folders = [join(distFolder, "cache"), join(userCaches, "yardmaster")].filter(isAbsolute);
  }

  read(): Bundle | undefined {
    // The user's folder goes first: a cache is written there only when the other's could not be replaced.
    for (const folder of this.#folders.toReversed()) {
      try {
        if (existsSync(join(folder, this.#name))) return unpack(readFileSync(join(folder, this.#name)));
      } catch {}
    }
    return undefined;
  }

  write(bundle: Bundle): void {
    for (const folder of this.#folders) {
      try {
        // V8 trusts what it is given, so a cache must appear whole or not at all.
        const partial = join(folder, `${this.#name}.${process.pid}`);
        mkdirSync(folder, { recursive: true, mode: 0o755 });
        writeFileSync(partial, pack(bundle), { mode: 0o644, flush: true });
        renameSync(partial, join(folder, this.#name));
        return;
      } catch {}
    }
  }
}

function pack({ source, code = Buffer.alloc(0) }: Bundle): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(source.length, 0);
  header.writeUInt32LE(code.length, 4);
  // The code goes first, as V8 copies any that does not start on a word boundary.
  return Buffer.concat([header, code, Buffer.from(source, "latin1")]);
}

function unpack(bytes: Buffer): Bundle | undefined {
  const codeEnd = HEADER_BYTES + bytes.readUInt32LE(4);
  if (codeEnd + bytes.readUInt32LE(0) !== bytes.length) return undefined;
  return {
    source: bytes.toString("latin1", codeEnd),
    code: codeEnd > HEADER_BYTES ? bytes.subarray(HEADER_BYTES, codeEnd) : undefined,
  };
}
