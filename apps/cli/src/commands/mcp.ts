import manifest from "../../../../package.json" with { type: "json" };
import { PRINTED, type View } from "../output/view.js";
import { hostOptions, settingsFlag } from "../parsing/host-inputs.js";
import { value } from "../parsing/inputs.js";
import { YdCommand } from "../yd-command.js";

export default class McpCommand extends YdCommand<typeof PRINTED> {
  static override summary = "Serve the memory over MCP, on standard input and output.";
  static override examples = ["yd mcp"];
  static override flags = {
    platform: value("NAME", "The platform that starts it, so that it finds the agent's name."),
    settings: settingsFlag,
  };
  static override fitsInBatch = false;

  async run(): Promise<typeof PRINTED> {
    const { flags } = await this.read(McpCommand);
    const { serveMcp } = await import("@yardmaster/mcp");
    await serveMcp(manifest.version, {
      ...hostOptions(flags),
      platform: flags.platform,
      cwd: process.env.CLAUDE_PROJECT_DIR || undefined,
    });
    return PRINTED;
  }

  protected present(): View {
    return [];
  }
}
