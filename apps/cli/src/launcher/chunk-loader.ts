import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import type { Bundle, CodeCache } from "./code-cache.js";

interface Module {
  exports: unknown;
}

type Chunk = (
  module: Module,
  exports: unknown,
  require: (name: string) => unknown,
  folder: string,
  url: string,
) => void;

/**
 * Runs the build's chunks as CommonJS modules. A verb's first run joins those that it used into one script, as V8
 * loads one much sooner than a hundred. The next run adds the code that V8 compiled from it, and later ones use both.
 */
export class ChunkLoader {
  readonly #bundle: Bundle;
  readonly #script: Script;
  readonly #bundled: Record<string, Chunk>;
  /** The sources of the chunks that the bundle lacks. */
  readonly #others = new Map<string, string>();
  readonly #modules = new Map<string, Module>();
  readonly #distUrl: string;

  constructor(
    private readonly distFolder: string,
    private readonly cache: CodeCache,
  ) {
    this.#bundle = cache.read() ?? { source: "" };
    const { source, code } = this.#bundle;
    this.#script = new Script(`({${source}})`, { filename: `${distFolder}/chunks`, cachedData: code });
    this.#bundled = this.#script.runInThisContext();
    this.#distUrl = pathToFileURL(distFolder).href;
  }

  readonly #require = (name: string): unknown =>
    name.startsWith("./") ? this.load(name.slice(2)) : require(name);

  load(name: string): unknown {
    const known = this.#modules.get(name);
    if (known !== undefined) return known.exports;
    const module = { exports: {} };
    this.#modules.set(name, module);
    const chunk = this.#bundled[name] ?? this.#fromFile(name);
    chunk(module, module.exports, this.#require, this.distFolder, this.#distUrl);
    return module.exports;
  }

  /** Call it after a run that went well, so that the cache holds the functions which this verb calls. */
  updateCache(): void {
    const { source } = this.#bundle;
    const additions = [...this.#others].map(([name, chunk]) => `"${name}":${chunk},\n`);
    if (additions.length > 0) this.cache.write({ source: source + additions.join("") });
    else if (this.#script.cachedDataRejected !== false)
      this.cache.write({ source, code: this.#script.createCachedData() });
  }

  #fromFile(name: string): Chunk {
    const filename = `${this.distFolder}/chunks/${name}`;
    const source = readFileSync(filename, "latin1");
    this.#others.set(name, source);
    return new Script(`(${source})`, { filename }).runInThisContext();
  }
}
