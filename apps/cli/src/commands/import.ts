import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { FoundSource, ImportCounts, ImportReport, LeftOut, Listing } from "@yardmaster/memory-core";
import { STDERR, write } from "../output/streams.js";
import { firstOf, plural, section, type View } from "../output/view.js";
import { dryRun, optionalArgument, toggle } from "../parsing/inputs.js";
import { YdCommand } from "../yd-command.js";

const IRREGULAR: Record<string, [one: string, many: string]> = {
  dependencies: ["dependency", "dependencies"],
  knowledge: ["knowledge entry", "knowledge entries"],
  dailyNotes: ["daily note", "daily notes"],
  states: ["shared state", "shared states"],
  otherRecords: ["other record", "other records"],
};

export default class ImportCommand extends YdCommand<ImportReport | Listing<FoundSource>> {
  static override summary = "Bring in another tool's tasks or memory.";
  static override description =
    "It is one transaction, and the source is never changed. Importing again brings in what has changed there, and never undoes work done here.";
  static override examples = ["yd import .beads/issues.jsonl", "yd import . --dry-run"];
  static override args = {
    path: optionalArgument(
      "A file or folder, which may hold several sources. Without it, those found are listed.",
    ),
  };
  static override flags = {
    "dry-run": dryRun(),
    "skip-unreadable": toggle("Import the rest when some records cannot be read."),
  };

  async run(): Promise<ImportReport | Listing<FoundSource>> {
    const { args, flags, memory } = await this.open(ImportCommand);
    // Left to itself, V8 lets the heap grow to several times what a large import holds.
    setFlagsFromString("--heap-growing-percent=50");
    if (args.path === undefined) return memory.importable();
    return memory.import(args.path, {
      dryRun: flags["dry-run"],
      skipUnreadable: flags["skip-unreadable"],
      onProgress: (stored, total) => {
        if (this.context.mode === "text") write(STDERR, `Storing tasks: ${stored} of ${total}\n`);
      },
    });
  }

  protected present(result: ImportReport | Listing<FoundSource>): View {
    if ("items" in result) return found(result.items);
    const { source, format, added, changed = {}, alreadyKnown, renamed = [], leftOut, dryRun } = result;
    return [
      `${dryRun ? "Would import" : "Imported"} ${counted(added) || "nothing new"} from ${source} (${format}).`,
      counted(changed) !== "" && `${dryRun ? "Would update" : "Updated"} ${counted(changed)}.`,
      alreadyKnown > 0 && `${plural(alreadyKnown, "record")} already known.`,
      ...section(
        `Renamed, as the id was taken (${renamed.length})`,
        firstOf(renamed.map(({ from, to }) => [`  ${from} is ${to}`])),
      ),
      ...section(`Left out (${leftOut.length})`, firstOf(leftOut.map((item) => [describe(item)]))),
    ];
  }
}

function counted(counts: ImportCounts): string {
  const parts = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => plural(count, ...(IRREGULAR[kind] ?? [kind.slice(0, -1), kind])));
  return new Intl.ListFormat("en-GB").format(parts);
}

function describe({ what, id, reason, file, line }: LeftOut): string {
  return `  ${file ? `${basename(file)}:` : "line "}${line}: ${what} ${id}: ${reason}`;
}

function found(sources: readonly FoundSource[]): View {
  if (sources.length === 0)
    return [{ aside: "Found nothing to import. `yd import PATH` takes any file or folder." }];
  const rows = sources.map(({ id, format, scope }) => [
    id,
    format,
    scope === "user" ? "all your projects" : "this project",
  ]);
  return [{ columns: ["PATH", "FROM", "KEPT FOR"], rows }, { aside: "`yd import PATH` brings one in." }];
}
