import { basename, join } from "node:path";
import type { Bundle } from "../bundle.js";
import { readHandoff } from "../handoff/read-handoff.js";
import { filesIn, isFolder, MARKDOWN, mentions, type SourceFile, stemOf } from "./files.js";
import { checkedText } from "./markdown.js";

const TITLE =
  /^\ufeff?#[^\p{L}\n]*handoff\s*[:：]|^#[^\p{L}\n]*(Current State Summary|Immediate Next Steps)/imu;

/** The handoffs at a path: one file, a folder of them, or a project with `.claude/handoffs/`. */
export function handoffFilesAt(path: string): string[] {
  if (!isFolder(path)) return MARKDOWN.test(path) && mentions(path, TITLE) ? [path] : [];
  const folder = [join(path, ".claude", "handoffs"), join(path, "handoffs")].find(isFolder) ?? path;
  const files = filesIn(folder, /^(?!readme\.md$).*\.md$/i);
  const marked = files.filter((file) => mentions(file, TITLE));
  return /^handoffs$/i.test(basename(folder)) && marked.length > 0 ? files : marked;
}

export function addHandoff(bundle: Bundle, source: SourceFile): void {
  const { file, modifiedAt } = source;
  const body = checkedText(source);
  const description = readHandoff(body).title ?? undefined;
  bundle.documents.push({
    file,
    line: 1,
    kind: "handoff",
    name: stemOf(file),
    description,
    body,
    updatedAt: modifiedAt,
  });
}
