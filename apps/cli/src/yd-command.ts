import { Command } from "@oclif/core/command";
import type { Config } from "@oclif/core/config";
import * as Flags from "@oclif/core/flags";
import type { InferredArgs, InferredFlags } from "@oclif/core/interfaces";
import type { Memory } from "@yardmaster/memory-core";
import type { Context } from "./context.js";
import type { Answer, View } from "./output/view.js";
import { type Grammar, parseWords } from "./parsing/parse.js";

export interface Input<Class extends Grammar> {
  args: InferredArgs<Class["args"]>;
  flags: InferredFlags<Class["flags"] & typeof YdCommand.baseFlags>;
  /** The arguments beyond the named ones, for a command that is not `strict`. */
  rest: string[];
}

/** A command parses, makes one call to the core in `run`, and says in `present` how the result reads. */
export abstract class YdCommand<Result extends object> extends Command {
  static override baseFlags = {
    json: Flags.boolean({ summary: "Print one JSON value.", helpGroup: "GLOBAL" }),
    quiet: Flags.boolean({ summary: "Print ids only.", helpGroup: "GLOBAL" }),
    agent: Flags.string({
      summary: "Who is calling, in place of YD_AGENT.",
      helpValue: "NAME",
      helpGroup: "GLOBAL",
    }),
    project: Flags.string({
      summary: "Use another project's memory.",
      helpValue: "NAME",
      helpGroup: "GLOBAL",
    }),
  };
  static override flags = {};
  /** False for a command that needs standard input or output to itself. */
  static fitsInBatch = true;

  constructor(
    argv: string[],
    protected readonly context: Context,
    private readonly typedName: string,
  ) {
    // A verb needs nothing else of oclif's configuration, which takes several files and modules to load.
    super(argv, { bin: "yd" } as Config);
  }

  /** What `--json` prints. */
  abstract override run(): Promise<Result>;

  /** What a person reads. */
  protected abstract present(result: Result): View;

  async answer(): Promise<Answer> {
    const result = await this.run();
    return {
      value: result,
      view: () => this.present(result),
      ids: this.ids?.(result),
      warnings: this.warnings?.(result),
      status: this.exitStatus?.(result),
    };
  }

  /** What `--quiet` prints, where that is not the id of the result or of its items. */
  protected ids?(result: Result): string[];

  /** What standard error should say even under `--quiet`. */
  protected warnings?(result: Result): string[];

  /** For a command that has a result to show even when it fails. */
  protected exitStatus?(result: Result): number;

  protected async read<Class extends Grammar>(command: Class): Promise<Input<Class>> {
    const options = { typedName: this.typedName, hasInput: this.context.mode !== "batch" };
    return (await parseWords(this.argv, command, options)) as Input<Class>;
  }

  /** Parses the command line, and opens the memory that it names. */
  protected async open<Class extends Grammar>(command: Class): Promise<Input<Class> & { memory: Memory }> {
    const input = await this.read(command);
    return { ...input, memory: await this.context.memory(input.flags) };
  }
}
