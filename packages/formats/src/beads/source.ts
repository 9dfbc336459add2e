import { join } from "node:path";
import type { Source } from "../bundle.js";
import { isFile } from "../source-parts.js";
import { readBeads } from "./read-beads.js";

function fileAt(path: string): string | undefined {
  if (isFile(path)) return /\.(jsonl|ndjson)\b[^/\\]*$/i.test(path) ? path : undefined;
  return [join(path, "issues.jsonl"), join(path, ".beads", "issues.jsonl")].find(isFile);
}

export const BEADS: Source = {
  format: "Beads",
  recognises: (path) => fileAt(path) !== undefined,
  read: (path) => readBeads(fileAt(path) ?? path),
};
