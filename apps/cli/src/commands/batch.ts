import { serveBatch } from "../batch.js";
import { Context } from "../context.js";
import { PRINTED, type View } from "../output/view.js";
import { YdCommand } from "../yd-command.js";

export default class BatchCommand extends YdCommand<typeof PRINTED> {
  static override summary = "Run many commands in one process.";
  static override description =
    "It reads one JSON array of arguments a line, and answers each at once with its --json value on one line. A command that fails is answered with its error, and the batch goes on.";
  static override examples = [
    `printf '%s\\n' '["tasks","add","Write the docs"]' '["tasks","claim"]' | yd batch`,
  ];
  static override fitsInBatch = false;

  async run(): Promise<typeof PRINTED> {
    const { flags } = await this.read(BatchCommand);
    const context = new Context({ distFolder: this.context.distFolder, mode: "batch", defaults: flags });
    await serveBatch(context).finally(() => context.close());
    return PRINTED;
  }

  protected present(): View {
    return [];
  }
}
