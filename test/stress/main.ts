import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { PostgresServer } from "../support/postgres-server.js";
import { checkAll } from "./checks/checks.js";
import { violationsIn } from "./checks/tally.js";
import { replay } from "./replay.js";
import { report } from "./report.js";
import { makeCalls, type Plan } from "./run.js";
import { Site } from "./site.js";
import { readStore } from "./store.js";

// npm run stress -- [--engine sqlite|postgres] [--operations N] [--kills N] [--seed N]

const ENGINES = ["sqlite", "postgres"];

const { values } = parseArgs({
  options: {
    engine: { type: "string" },
    operations: { type: "string", default: "100000" },
    kills: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
  },
});

function wholeNumber(name: keyof Plan): number {
  if (/^\d+$/.test(values[name])) return Number(values[name]);
  throw new Error(`--${name} takes a whole number, not "${values[name]}".`);
}

/** Returns whether every invariant held. If not, what it ran on is kept. */
async function stress(engine: string, plan: Plan): Promise<boolean> {
  console.log(`\n${engine}: ${plan.operations} operations, ${plan.kills} kills, seed ${plan.seed}`);
  const server = engine === "postgres" ? await PostgresServer.start(["fsync = on"]) : undefined;
  const site = new Site(server?.url);
  // The server and the files would outlive an interrupted run.
  const interrupt = (): void => {
    server?.dispose();
    site.dispose();
    process.exit(130);
  };
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    const began = Date.now();
    const calls = await makeCalls(site, plan);
    console.log(`The calls took ${Math.round((Date.now() - began) / 1000)} s.`);
    const replayed = replay({ calls, ...(await readStore(site)) });
    const tallies = await checkAll(site, replayed);
    console.log(report(replayed, tallies));
    if (violationsIn(tallies).length === 0) {
      site.dispose();
      return true;
    }
    for (const name of ["calls", "journal"] as const)
      writeFileSync(
        join(site.root, `${name}.jsonl`),
        replayed[name].map((each) => JSON.stringify(each)).join("\n"),
      );
    console.log(`The calls, the journal and the memory folder are kept in ${site.root}.`);
    return false;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    server?.dispose();
  }
}

if (values.engine !== undefined && !ENGINES.includes(values.engine))
  throw new Error(`There is no engine ${values.engine}. Choose from ${ENGINES.join(", ")}.`);
const plan = {
  operations: wholeNumber("operations"),
  kills: wholeNumber("kills"),
  seed: wholeNumber("seed"),
};

console.log(`Node ${process.version} on ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}.`);
for (const engine of values.engine === undefined ? ENGINES : [values.engine])
  if (!(await stress(engine, plan))) process.exitCode = 1;
