import { type ExportReport, YardmasterError } from "@yardmaster/memory-core";
import { STDOUT, write } from "../output/streams.js";
import { plural, type View } from "../output/view.js";
import { optionalArgument } from "../parsing/inputs.js";
import { YdCommand } from "../yd-command.js";

export default class ExportCommand extends YdCommand<ExportReport> {
  static override summary = "Write the whole memory, history included, as JSON Lines.";
  static override description = "`yd import` reads it: it is the backup, and the way to another engine.";
  static override examples = ["yd export backup.jsonl", "yd export | gzip > backup.jsonl.gz"];
  static override args = { file: optionalArgument("Write it here, in place of standard output.") };

  async run(): Promise<ExportReport> {
    const { args, memory } = await this.open(ExportCommand);
    if (args.file !== undefined && args.file !== "-") return memory.export(args.file);
    if (this.context.mode === "json" || this.context.mode === "batch") {
      throw new YardmasterError(
        "BAD_INPUT",
        "An export is many JSON values, and only one can be printed here.",
        "Name a file: yd export backup.jsonl",
      );
    }
    return memory.export((text) => write(STDOUT, text));
  }

  protected present({ file, records, journalEntries }: ExportReport): View {
    const history = plural(journalEntries, "journal entry", "journal entries");
    return [file !== null && `Wrote ${plural(records, "record")} and ${history} to ${file}.`];
  }
}
