import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import type { Suite } from "../bench.js";
import { Batch, startYd } from "../live.js";
import { median, timed } from "../measure.js";
import { milliseconds, table } from "../report.js";

const ROUNDS = 15;
const SETTLE_MS = 400;
const IDLE_MS = 5000;

/** Loaded into the waiting process; it reports the share of a core used once start-up is over. */
const METER = `setTimeout(() => {
  const before = process.cpuUsage();
  setTimeout(() => {
    const { user, system } = process.cpuUsage(before);
    require("fs").writeSync(2, String((user + system) / 1000 / ${IDLE_MS}));
  }, ${IDLE_MS}).unref();
}, ${SETTLE_MS}).unref();`;

const WAITS = {
  "agent-tasks claim --wait": {
    wait: ["tasks", "claim", "--wait"],
    wake: () => ["tasks", "add", "More work"],
  },
  "agent-share inbox --wait": {
    wait: ["share", "inbox", "--wait"],
    wake: (agent: string) => ["share", "send", agent, "Hello"],
  },
};

export const waiting: Suite = {
  name: "waiting",
  async run(bench) {
    const yard = bench.yard();
    const meter = join(bench.root, "meter.cjs");
    writeFileSync(meter, METER);
    const other = new Batch(yard);
    await other.ask("tasks", "add", "Work under way");
    await other.ask("tasks", "claim");

    const rows: string[][] = [];
    for (const [name, { wait, wake }] of Object.entries(WAITS)) {
      const delays: number[] = [];
      let coreShare = 0;
      for (let round = 0; round <= ROUNDS; round++) {
        const isMetered = round === ROUNDS;
        const waiter = startYd(
          yard,
          [...wait, "--agent", `waiter-${round}`],
          isMetered ? ["--require", meter] : [],
        );
        const [answered, report] = [once(waiter.stdout, "data"), text(waiter.stderr)];
        await setTimeout(SETTLE_MS + (isMetered ? IDLE_MS + SETTLE_MS : 7 * round));
        delays.push(await timed(() => Promise.all([other.ask(...wake(`waiter-${round}`)), answered])));
        coreShare = Number(await report);
      }
      rows.push([
        `\`${name}\``,
        milliseconds(median(delays)),
        milliseconds(Math.max(...delays)),
        `${(100 * coreShare).toFixed(2)}%`,
      ]);
    }
    await other.close();
    table("Waiting", ["Command", "Wakes in (median)", "At worst", "Share of a core"], rows);
  },
};
