import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import type { Fixture } from "./fixture.test-support.js";

interface Entry {
  path: string;
  /** A number is a file's mode. */
  kind: "link" | "folder" | "nothing" | number;
  content: Uint8Array;
}

const name = fc.constantFrom("a", "b", "a.b", "-x", "s p", "n\nl", 'q"\\', "é", "*", ":(top)");
const entry = fc.record<Entry>({
  path: fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/")),
  kind: fc.constantFrom("link", "folder", "nothing", 0o644, 0o644, 0o755, 0o600, 0o664, 0o444),
  content: fc.uint8Array({ maxLength: 20 }),
});
export const edits = fc.array(entry, { maxLength: 12, size: "max" });

export function edit(f: Fixture, entries: Entry[]): void {
  for (const { path, kind, content } of entries) {
    let folder = f.workspace;
    for (const part of dirname(path).split("/")) {
      folder = join(folder, part);
      if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;
      fs.rmSync(folder, { force: true });
      fs.mkdirSync(folder);
    }
    fs.rmSync(f.path(path), { recursive: true, force: true });
    if (kind === "link") fs.symlinkSync(f.home, f.path(path));
    else if (kind === "folder") fs.mkdirSync(f.path(path));
    else if (kind !== "nothing") {
      fs.writeFileSync(f.path(path), content);
      fs.chmodSync(f.path(path), kind);
    }
  }
}
