import type { RunEvent } from "@yardmaster/memory-core";
import { SECOND, systemCode } from "@yardmaster/memory-core/app-support";
import { eventLine } from "../present/run.js";
import { shortDuration } from "./durations.js";
import { oneLine } from "./escape.js";
import { PIPE, render } from "./render.js";
import { isTerminal, STDOUT, type Stream, write } from "./streams.js";
import { terminal, thisScreen } from "./terminal.js";
import { cutToWidth } from "./width.js";

const ERASE_LINE = "\r\u001b[2K";
const ERASE_LINE_ABOVE = `\u001b[1A${ERASE_LINE}`;
const MOST_LIVE_LINES = 10;

export interface RunProgress {
  show(event: RunEvent): void;
  end(): void;
}

/** A line for each event; on a terminal, the running tasks stay in view below those that have ended. */
export function runProgress(stream: Stream): RunProgress {
  if (stream === STDOUT && isTerminal(STDOUT)) return new LiveProgress();
  return { show: (event) => write(stream, render(eventLine(event), PIPE)), end: () => {} };
}

/** A closed terminal must not crash the runner while it is still ending its children. */
function paint(text: string): void {
  try {
    write(STDOUT, text);
  } catch (error) {
    if (systemCode(error) !== "EIO") throw error;
  }
}

class LiveProgress implements RunProgress {
  readonly #running = new Map<string, { title: string; since: number }>();
  readonly #ticker = setInterval(() => this.#draw(), SECOND).unref();
  #done = 0;
  #linesShown = 0;

  show(event: RunEvent): void {
    if (event.type === "started") this.#running.set(event.task, { title: event.title, since: Date.now() });
    if (event.type === "ended") this.#running.delete(event.task);
    if (event.type === "ended" && event.outcome === "done") this.#done++;
    this.#draw(event.type === "started" ? "" : render(eventLine(event), terminal(thisScreen())));
  }

  end(): void {
    clearInterval(this.#ticker);
    paint(this.#erasure());
  }

  /** The cursor's own line goes too, as Ctrl-C leaves its echo there. */
  #erasure(): string {
    return ERASE_LINE + ERASE_LINE_ABOVE.repeat(this.#linesShown);
  }

  #draw(lasting = ""): void {
    const screen = thisScreen();
    const tasks = [...this.#running].slice(0, MOST_LIVE_LINES);
    // A line that wrapped would throw off the count of lines to erase.
    const lines = [
      ...tasks.map(
        ([id, { title, since }]) => `running     ${id} (${shortDuration(screen.now - since)}) ${title}`,
      ),
      `${this.#done} done, ${this.#running.size} running`,
    ].map((text) => `${terminal(screen).paint(cutToWidth(oneLine(text), screen.columns - 1), "busy")}\n`);
    paint(this.#erasure() + lasting + lines.join(""));
    this.#linesShown = lines.length;
  }
}
