import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import type { CachedChunk, CodeCache } from "./code-cache.js";

/** Runs the build's chunks as CommonJS modules, from the cache where it has them. */
export class ChunkLoader {
  readonly #cached: Map<string, CachedChunk>;
  readonly #loaded = new Map<string, { source: Buffer; script: Script; module: { exports: unknown } }>();
  readonly #distUrl: string;
  #isCacheLacking = false;

  constructor(
    private readonly distFolder: string,
    private readonly cache: CodeCache,
  ) {
    this.#cached = cache.read();
    this.#distUrl = pathToFileURL(distFolder).href;
  }

  readonly #require = (name: string): unknown =>
    name.startsWith("./") ? this.load(name.slice(2)) : require(name);

  load(name: string): unknown {
    const known = this.#loaded.get(name);
    if (known !== undefined) return known.module.exports;
    const filename = `${this.distFolder}/chunks/${name}`;
    const cached = this.#cached.get(name);
    const source = cached?.source ?? readFileSync(filename);
    // The build makes chunks pure ASCII, which is decoded several times faster than UTF-8.
    const script = new Script(source.toString("latin1"), { filename, cachedData: cached?.code });
    this.#isCacheLacking ||= script.cachedDataRejected !== false;
    const module = { exports: {} };
    this.#loaded.set(name, { source, script, module });
    script.runInThisContext()(module, module.exports, this.#require, this.distFolder, this.#distUrl);
    return module.exports;
  }

  /** Call it after a run that went well, so that the cache holds the functions which this verb calls. */
  updateCache(): void {
    if (!this.#isCacheLacking) return;
    const compiled = (): [string, CachedChunk][] =>
      [...this.#loaded].map(([name, { source, script }]) => [
        name,
        { source, code: script.createCachedData() },
      ]);
    this.cache.write(() => new Map([...this.#cached, ...compiled()]));
  }
}
