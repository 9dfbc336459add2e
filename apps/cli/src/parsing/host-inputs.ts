import { readFileSync } from "node:fs";
import { type OpenOptions, YardmasterError } from "@yardmaster/memory-core";
import { value } from "./inputs.js";

export const settingsFlag = value(
  "FILE",
  "A JSON file of YD_ variables, for a platform that passes none on.",
);

/** How a command that a platform starts finds the memory. The environment comes before the settings file. */
export function hostOptions({
  settings,
  agent,
  project,
}: Partial<Record<"settings" | "agent" | "project", string>>): OpenOptions {
  if (settings === undefined) return { agent, project };
  try {
    const variables = Object.entries<string>(JSON.parse(readFileSync(settings, "utf8")));
    const missing = variables.filter(([name]) => name.startsWith("YD_") && !process.env[name]);
    return { agent, project, env: { ...process.env, ...Object.fromEntries(missing) } };
  } catch {
    // The parser's message would quote the file, which may hold a password.
    throw new YardmasterError(
      "BAD_FILE",
      `The settings file ${settings} is missing or is not JSON.`,
      "Run `yd install` again.",
    );
  }
}
