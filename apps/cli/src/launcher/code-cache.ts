import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";

/** The bundle ends in a digest of itself, this long. */
export const BUILD_ID_LENGTH = 16;

/**
 * V8's compiled code for one verb, which spares later runs most of their start-up. A cache fits only the
 * build and the Node that made it, so both are in its name. Failing to read or write one costs only time.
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

  read(): Buffer | undefined {
    for (const folder of this.#folders) {
      try {
        return readFileSync(join(folder, this.#name));
      } catch {}
    }
    return undefined;
  }

  write(compile: () => Buffer): void {
    for (const folder of this.#folders) {
      try {
        // V8 trusts what it is given, so a cache must appear whole or not at all.
        const partial = join(folder, `${this.#name}.${process.pid}`);
        mkdirSync(folder, { recursive: true, mode: 0o755 });
        writeFileSync(partial, "", { mode: 0o644 });
        writeFileSync(partial, compile(), { flush: true });
        renameSync(partial, join(folder, this.#name));
        return;
      } catch {}
    }
  }
}
