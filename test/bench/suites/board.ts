import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { boardOf, type RunningBoard } from "../../support/running-board.js";
import type { Suite, Yard } from "../bench.js";
import { Batch, startYd } from "../live.js";
import { median, timed } from "../measure.js";
import { milliseconds, table, thousands } from "../report.js";
import { SHAPES, withTasks } from "../shapes.js";

const ROUNDS = 11;
const SETTLE_MS = 500;

/** Looks at every frame; Playwright's own waits pause for longer and longer. */
async function shown(page: Page, selector: string): Promise<void> {
  await page.waitForFunction((wanted) => document.querySelector(wanted) !== null, selector, {
    polling: "raf",
  });
}

async function measure(browser: Browser, board: RunningBoard, yard: Yard): Promise<string[][]> {
  const agent = new Batch(yard);
  const [opening, changing, reading]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await setTimeout(SETTLE_MS);
    opening.push(
      await timed(() =>
        page.goto(board.link.href, { waitUntil: "commit" }).then(() => shown(page, "[data-task]")),
      ),
    );
    await setTimeout(SETTLE_MS);
    const { id } = await agent.ask("tasks", "claim");
    changing.push(await timed(() => shown(page, `[data-task="${id}"][data-state="claimed"]`)));
    await page.close();
    await setTimeout(SETTLE_MS);
    reading.push(await timed(async () => (await fetch(board.address("/api/graph"))).arrayBuffer()));
  }
  await agent.close();
  return Object.entries({
    "From opening the link to the first task": opening,
    "From a claim's answer to its showing": changing,
    "The server's share: one read of the graph": reading,
  }).map(([name, times]) => [name, milliseconds(median(times)), milliseconds(Math.max(...times))]);
}

export const board: Suite = {
  name: "board",
  async run(bench) {
    const { hasBrowser, openBrowser } = await import("../../support/browser.js");
    if (!hasBrowser) return;
    for (const size of bench.options.sizes ?? [10_000]) {
      const yard = withTasks(bench.yard(), SHAPES.mixed, size);
      const browser = await openBrowser();
      const server = startYd(yard, ["board"]);
      const ended = once(server, "exit");
      try {
        const rows = await measure(browser, await boardOf(server), yard);
        table(`The board, at ${thousands(size)} tasks`, ["Step", "Median", "At worst"], rows);
      } finally {
        server.kill();
        await Promise.all([ended, browser.close()]);
      }
    }
  },
};
