import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const REPOSITORY = resolve(import.meta.dirname, "../..");

const { bin } = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));

/** The built file behind a command's name, such as `agent-tasks`. */
export function builtCommand(name: string, packageFolder = REPOSITORY): string {
  return join(packageFolder, bin[name]);
}
