import { basename, dirname, join } from "node:path";
import type { Bundle } from "../bundle.js";
import { dayOf } from "../memory/read-memory-file.js";
import { keyword } from "../source-parts.js";
import {
  entriesIn,
  filesIn,
  leaveOut,
  MARKDOWN,
  mentions,
  readEach,
  type SourceFile,
  stemOf,
} from "./files.js";
import { checkedText, conversationText, gistOf, localTime, quoted } from "./markdown.js";
import { Entries, TYPE_PREFIX } from "./memory-file.js";

export const INDEX = /^MEMORY\.md$/i;
export const DATED_NOTE = /^(\d{4}-\d\d?-\d\d?)(?!\d)(.*)\.md$/i;

const NOT_A_MEMORY = /^(MEMORY|README|CLAUDE|AGENTS|GEMINI|session_\d{8}_\w+)\.md$/i;
const MEMORY_FOLDER = /^(\.ai-)?memory$/i;
const TYPED = /^\s*---\s(?:(?!\n---).){0,4096}?\btype["']?\s*:\s*["']?(project|feedback|user|reference)\b/is;
const INDEX_ENTRY = /^\s*[-*+]\s+\[[^\]]*\]\(<?([^):]+?\.md)>?\)[\s—–:-]*(.*)/i;
const OUR_BLOCK = /<!-- yardmaster:[\w:]*begin\b.*?<!-- yardmaster:[\w:]*end -->/gs;
/** The lines of memory-workflow's template: headings, placeholders and its footer. */
const TEMPLATE_LINE = /^(# .*每日摘要|## (📋|💬|🎯|📝).*|_待填充.*_|\*(自动生成时间|记录者).*\*|-{3,}|)$/u;

export function isMemoryFile(file: string): boolean {
  const name = basename(file);
  return MARKDOWN.test(name) && (INDEX.test(name) || TYPE_PREFIX.test(name) || mentions(file, TYPED));
}

export function isMemoryFolder(folder: string): boolean {
  const files = filesIn(folder, MARKDOWN);
  if (MEMORY_FOLDER.test(basename(folder))) return files.length > 0;
  return files.some((file) => INDEX.test(basename(file)) || mentions(file, TYPED));
}

/** All the Markdown of a folder kept for memories. Elsewhere, only what says that it is one or is in the index. */
export function readMemoryFolder(
  bundle: Bundle,
  folder: string,
  { entries = new Entries(bundle), nested = MEMORY_FOLDER.test(basename(folder)) } = {},
): void {
  const summaries = new Map<string, string>();
  const indexes: SourceFile[] = [];
  readEach(bundle, filesIn(folder, INDEX), (index) => {
    for (const line of checkedText(index).split("\n")) {
      const [, target, summary = ""] = INDEX_ENTRY.exec(line) ?? [];
      if (target !== undefined)
        summaries.set(linkedName(target), summary.replace(/\[STALE\]\s*$/, "").trimEnd());
    }
    indexes.push(index);
  });

  const memories = (nested ? markdownBelow(folder) : filesIn(folder, MARKDOWN)).filter((file) => {
    const name = basename(file);
    if (NOT_A_MEMORY.test(name)) return false;
    if (
      MEMORY_FOLDER.test(basename(folder)) ||
      summaries.has(name) ||
      DATED_NOTE.test(name) ||
      isMemoryFile(file)
    )
      return true;
    leaveOut(bundle, file, name, "it has no memory type, and MEMORY.md does not list it");
    return false;
  });
  readEach(bundle, memories, (source) => {
    const [, typed = "", rest] = DATED_NOTE.exec(basename(source.file)) ?? [];
    const day = dayOf(typed);
    if (day === undefined) entries.add(source, summaries.get(basename(source.file)));
    else addNote(bundle, source, day, rest !== "");
  });
  const present = new Set(memories.map((file) => basename(file)));
  for (const index of indexes) addIndex(bundle, entries, index, present);
}

/** Keeps what only the index says: its prose, and its summaries of files that are gone. */
export function addIndex(
  bundle: Bundle,
  entries: Entries,
  index: SourceFile,
  present: ReadonlySet<string>,
  type = "project",
): void {
  const { file, modifiedAt } = index;
  const text = checkedText(index).replace(OUR_BLOCK, (block) => block.replace(/.+/g, ""));
  const lines = text.split("\n").filter((line, at) => {
    const target = INDEX_ENTRY.exec(line)?.[1];
    if (target === undefined) return true;
    if (present.has(linkedName(target))) return false;
    leaveOut(bundle, file, target, "the file is not here; its line in MEMORY.md is kept", at + 1);
    return true;
  });
  if (lines.every((line) => /^(#.*|\s*)$/.test(line))) return;
  const body = lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  const name = type === "user" ? "long-term-memory" : `memory-notes-${ownerOf(dirname(file))}`;
  entries.put([name], { file, line: 1, body, type, expiresAt: "never", updatedAt: modifiedAt });
}

/** A day has one note. A file with more than the date in its name is about one conversation. */
function addNote(bundle: Bundle, source: SourceFile, day: string, isTitled: boolean): void {
  const { file } = source;
  const text = checkedText(source).trim();
  const common = { file, line: 1, updatedAt: localTime(day) };
  if (text.split("\n").every((line) => TEMPLATE_LINE.test(line.trim())))
    leaveOut(bundle, file, day, "nothing has been written in it");
  else if (isTitled) {
    const name = stemOf(file);
    const body = conversationText(name, [["Summary", quoted(text)]]);
    bundle.documents.push({ ...common, kind: "conversation", name, body, description: gistOf(text) });
  } else bundle.documents.push({ ...common, kind: "daily", name: day, body: text });
}

/** A word that tells one memory folder from another, such as `cursor` for `.cursor/memory`. */
function ownerOf(folder: string): string {
  const named = /^memory$/i.test(basename(folder)) ? dirname(folder) : folder;
  return keyword(basename(named).slice(-40));
}

function linkedName(target: string): string {
  return basename(target).replaceAll("%20", " ");
}

function markdownBelow(folder: string): string[] {
  const folders = entriesIn(folder).filter((entry) => entry.isDirectory());
  return [...filesIn(folder, MARKDOWN), ...folders.flatMap(({ name }) => markdownBelow(join(folder, name)))];
}
