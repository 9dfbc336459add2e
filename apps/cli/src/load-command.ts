import type { Command } from "@oclif/core/command";
import type { Context } from "./context.js";
import type { YdCommand } from "./yd-command.js";

export type CommandClass = Omit<Command.Class, "prototype"> & {
  new (argv: string[], context: Context, typedName: string): YdCommand<object>;
  fitsInBatch: boolean;
};

/** The build turns this import into a table of every file under `commands`; only the one asked for is run. */
export async function loadCommand(id: string): Promise<CommandClass> {
  return (await import(/* @vite-ignore */ `./commands/${id}.ts`)).default;
}
