import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";

/** A chunk's source, with the code that V8 compiled from it. */
export interface CachedChunk {
  source: Buffer;
  code: Buffer;
}

type Contents = [name: string, sourceLength: number, codeLength: number][];

/**
 * The chunks that one verb runs, in one file, which spares later runs most of their start-up. It fits only the
 * build and the Node that made it, so both are in its name. Failing to read or write it costs only time.
 */
export class CodeCache {
  readonly #folders: string[];
  readonly #name: string;

  constructor(distFolder: string, buildId: string, verb: string) {
    this.#name = `${buildId}-${process.version}-${process.platform}-${process.arch}-${verb.replaceAll("/", "-")}.v8`;
    const { XDG_CACHE_HOME, LOCALAPPDATA, HOME = "" } = process.env;
    const userCaches = XDG_CACHE_HOME || LOCALAPPDATA || join(HOME, ".cache");
    // The user's own folder serves installs that are read-only.
    this.#folders = [join(distFolder, "cache"), join(userCaches, "yardmaster")].filter(isAbsolute);
  }

  read(): Map<string, CachedChunk> {
    // The user's folder goes first: a cache is written there only when the other's could not be replaced.
    for (const folder of this.#folders.toReversed()) {
      try {
        if (existsSync(join(folder, this.#name))) return unpack(readFileSync(join(folder, this.#name)));
      } catch {}
    }
    return new Map();
  }

  write(chunks: () => Map<string, CachedChunk>): void {
    for (const folder of this.#folders) {
      try {
        // V8 trusts what it is given, so a cache must appear whole or not at all.
        const partial = join(folder, `${this.#name}.${process.pid}`);
        mkdirSync(folder, { recursive: true, mode: 0o755 });
        writeFileSync(partial, "", { mode: 0o644 });
        writeFileSync(partial, pack(chunks()), { flush: true });
        renameSync(partial, join(folder, this.#name));
        return;
      } catch {}
    }
  }
}

/** A line of JSON that lists the contents, then each chunk's source and code. */
function pack(chunks: Map<string, CachedChunk>): Buffer {
  const contents: Contents = [...chunks].map(([name, { source, code }]) => [
    name,
    source.length,
    code.length,
  ]);
  return Buffer.concat([
    Buffer.from(`${JSON.stringify(contents)}\n`),
    ...[...chunks.values()].flatMap(({ source, code }) => [source, code]),
  ]);
}

function unpack(bytes: Buffer): Map<string, CachedChunk> {
  let at = bytes.indexOf("\n") + 1;
  const contents: Contents = JSON.parse(bytes.toString("latin1", 0, at));
  const take = (length: number): Buffer => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const chunks = new Map(
    contents.map(([name, source, code]) => [name, { source: take(source), code: take(code) }]),
  );
  return at === bytes.length ? chunks : new Map();
}
