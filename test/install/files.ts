import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** Every file, link and folder below `root`, with its mode and content. */
export function snapshot(root: string): Record<string, string> {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).map((name) => join(root, name));
  return Object.fromEntries(
    paths.map((path) => {
      const found = lstatSync(path);
      if (found.isSymbolicLink()) return [path, `-> ${readlinkSync(path)}`];
      return [path, found.isDirectory() ? "folder" : `${found.mode} ${readFileSync(path, "latin1")}`];
    }),
  );
}
