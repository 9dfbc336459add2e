import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../store.js";
import { Tally } from "./tally.js";

export function checkMarkdown(memory: string, { rows }: Store): Tally {
  const tally = new Tally("a Markdown file says what the store does");
  for (const { kind, type, name, state, body } of rows.values()) {
    if (kind !== "knowledge") continue;
    const file = join(memory, `${type}_${name}.md`);
    const said = existsSync(file) ? readFileSync(file, "utf8").split("\n---\n")[1]?.trim() : undefined;
    tally.expect(
      said === (state === "active" ? body : undefined),
      () => `${file}, for an entry that is ${state}`,
    );
  }
  return tally;
}
