import type { Arg } from "@oclif/core/interfaces";
import { optionalArgument, suggesting } from "./inputs.js";

export function platformArgument(withoutOne: string): Arg<string | undefined> {
  return suggesting(
    optionalArgument(`claude-code, codex, gemini-cli, cursor, copilot and others. ${withoutOne}`),
    async () => (await import("@yardmaster/platforms/install")).TARGETS.map(({ id }) => id),
  );
}
