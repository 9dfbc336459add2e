import { type CommitVerdict, openMemory } from "@yardmaster/memory-core";
import { logTrouble, serveHook } from "../hook.js";
import { PRINTED, type View } from "../output/view.js";
import { hostOptions, settingsFlag } from "../parsing/host-inputs.js";
import { optionalArgument } from "../parsing/inputs.js";
import { YdCommand } from "../yd-command.js";

export default class HookCommand extends YdCommand<Partial<CommitVerdict>> {
  static override summary = "Answer an agent platform's hook, or git's. `yd install` sets these up.";
  static override description =
    "It reads the platform's payload on standard input, and always exits 0. Only git's pre-commit guard fails: with 3 on someone else's files, and with 1 if it cannot check.";
  static override examples = ["yd hook claude-code SessionStart", "yd hook git pre-commit"];
  static override args = {
    platform: optionalArgument("claude-code, codex, gemini-cli, cursor, copilot or git."),
    event: optionalArgument("The platform's name for the event. Without it, the payload's."),
  };
  static override flags = { settings: settingsFlag };
  static override fitsInBatch = false;

  async run(): Promise<Partial<CommitVerdict>> {
    const input = await this.read(HookCommand).catch((error: Error) => {
      if (this.argv.includes("git")) throw error;
      // Hosts take the exit status of bad input for a refusal.
      logTrouble(error.message);
    });
    if (input === undefined) return PRINTED;
    const { args, flags } = input;
    if (args.platform !== "git") {
      await serveHook(args.platform ?? "claude-code", args.event, () => hostOptions(flags));
      return PRINTED;
    }
    const memory = await openMemory(hostOptions(flags));
    return memory.hooks.guardCommit().finally(() => memory.close());
  }

  protected present({ cause }: Partial<CommitVerdict>): View {
    return [
      cause !== undefined && {
        aside: `Cannot check this commit against the reservations, and the settings allow it. ${cause}`,
      },
    ];
  }
}
