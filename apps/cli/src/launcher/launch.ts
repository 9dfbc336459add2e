import { join } from "node:path";
import { route } from "../catalogue.js";
import type * as program from "../main.js";
import { ChunkLoader } from "./chunk-loader.js";
import { CodeCache } from "./code-cache.js";

// The whole of each installed command. The build fills in these three.
declare const BUILD_ID: string;
declare const MAIN_CHUNK: string;
/** Empty for `yd`; `["tasks"]` for `agent-tasks`. */
declare const LEADING_WORDS: string[];

const dist = join(__dirname, "..");
const words = [...LEADING_WORDS, ...process.argv.slice(2)];
const loader = new ChunkLoader(dist, new CodeCache(dist, BUILD_ID, kindOfRun()));

(loader.load(MAIN_CHUNK) as typeof program).main(words, dist).then((status) => {
  if (status === 0) loader.updateCache();
  process.exitCode = status;
});

/** Runs that need much the same code share a cache. */
function kindOfRun(): string {
  const { path, isCommand, rest } = route(words);
  if (!isCommand || words.includes("--help")) return "help";
  const event = path === "hook" ? rest.slice(1, 2).filter((word) => /^[\w-]{1,40}$/.test(word)) : [];
  return [path, ...event, process.env.YD_DATABASE_URL ? "server" : "local"].join("-");
}
