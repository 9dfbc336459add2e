import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { route } from "../catalogue.js";
import type * as program from "../main.js";
import { BUILD_ID_LENGTH, CodeCache } from "./code-cache.js";

// The whole of each installed command.

/** Filled in by the build: empty for `yd`; `["tasks"]` for `agent-tasks`. */
declare const LEADING_WORDS: string[];

const dist = join(__dirname, "..");
const filename = join(dist, "cli.js");
const words = [...LEADING_WORDS, ...process.argv.slice(2)];
const { path, isCommand } = route(words);

// The build makes the bundle pure ASCII, which is read several times faster than UTF-8.
const source = readFileSync(filename, "latin1");
const cache = new CodeCache(
  dist,
  source.slice(-BUILD_ID_LENGTH),
  isCommand && !words.includes("--help") ? path : "help",
);
const cachedData = cache.read();
const script = new Script(source, { filename, cachedData });
const bundle = { exports: {} as typeof program };
script.runInThisContext()(bundle, bundle.exports, require, dist);

bundle.exports.main(words, dist).then((status) => {
  // Made after a run that went well, so that it holds the functions that this verb calls.
  if (status === 0 && (cachedData === undefined || script.cachedDataRejected))
    cache.write(() => script.createCachedData());
  process.exitCode = status;
});
