import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { Bench } from "./bench.js";
import { agents } from "./suites/agents.js";
import { board } from "./suites/board.js";
import { briefing } from "./suites/briefing.js";
import { checkpoints } from "./suites/checkpoints.js";
import { everyday } from "./suites/everyday.js";
import { importing } from "./suites/import.js";
import { knowledge } from "./suites/knowledge.js";
import { peers } from "./suites/peers.js";
import { postgres } from "./suites/postgres.js";
import { relevance } from "./suites/relevance.js";
import { runner } from "./suites/runner.js";
import { search } from "./suites/search.js";
import { shapes } from "./suites/shapes.js";
import { transcripts } from "./suites/transcripts.js";
import { verbs } from "./suites/verbs.js";
import { waiting } from "./suites/waiting.js";
import { writes } from "./suites/writes.js";

// npm run bench -- [SUITE...] [--rounds N] [--sizes N,N] [--verbs NAME,NAME] [--peers SCRATCH_FOLDER] [--search-sets FOLDER]

const SUITES = [
  agents,
  everyday,
  writes,
  verbs,
  shapes,
  briefing,
  knowledge,
  importing,
  search,
  postgres,
  relevance,
  runner,
  waiting,
  transcripts,
  board,
  checkpoints,
  peers,
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "31" },
    sizes: { type: "string" },
    verbs: { type: "string" },
    peers: { type: "string" },
    "search-sets": { type: "string" },
  },
});
const names = SUITES.map(({ name }) => name);
const unknown = positionals.find((name) => !names.includes(name));
if (unknown !== undefined) throw new Error(`There is no suite ${unknown}. Choose from ${names.join(", ")}.`);

console.log(`Node ${process.version} on ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}.`);
const bench = new Bench({
  rounds: Number(values.rounds),
  peers: values.peers,
  sizes: values.sizes?.split(",").map(Number),
  verbs: values.verbs?.split(","),
  searchSets: values["search-sets"],
});
try {
  for (const suite of SUITES)
    if (positionals.length === 0 || positionals.includes(suite.name)) await suite.run(bench);
} finally {
  bench.dispose();
}
