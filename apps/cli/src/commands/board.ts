import { once } from "node:events";
import { join } from "node:path";
import { jsonLine } from "../output/escape.js";
import { STDERR, STDOUT, write } from "../output/streams.js";
import { PRINTED, type View } from "../output/view.js";
import { count } from "../parsing/inputs.js";
import { stopOnSignals } from "../signals.js";
import { YdCommand } from "../yd-command.js";

export default class BoardCommand extends YdCommand<typeof PRINTED> {
  static override summary = "Serve a live, read-only web page of the tasks, agents and memory.";
  static override examples = ["yd board", "yd board --port 7070"];
  static override flags = { port: count("N", "Listen on this port of 127.0.0.1, in place of any free one.") };
  static override fitsInBatch = false;

  async run(): Promise<typeof PRINTED> {
    const { flags, memory } = await this.open(BoardCommand);
    const { distFolder, mode } = this.context;
    const { serveBoard } = await import("@yardmaster/board");
    // A store that cannot be read is reported here, not behind a link.
    await memory.tasks.graph();
    const board = await serveBoard(memory, { pageFolder: join(distFolder, "board"), port: flags.port });
    const stopped = once(stopOnSignals(), "abort");
    write(STDOUT, mode === "json" ? jsonLine({ link: board.link }) : `${board.link}\n`);
    if (mode === "text") write(STDERR, "Open the link in a browser. Ctrl-C stops the board.\n");
    await stopped;
    await board.close();
    return PRINTED;
  }

  protected present(): View {
    return [];
  }
}
