import { basename, dirname } from "node:path/posix";
import { slugOf } from "../../input/slug.js";
import { shortHash } from "../../store/ids.js";
import type { DocumentKind, DocumentRecord } from "../records.js";

// Which Markdown files in the memory folder are which documents. Paths are relative to it, with `/`.

export const INDEX_FILE = "MEMORY.md";
export const KNOWLEDGE_TYPES = ["project", "feedback", "user", "reference"] as const;
/** What is ours in a memory folder that is also the workspace, where other Markdown files are the project's. */
export const OWN_FILES: readonly string[] = [INDEX_FILE, `{${KNOWLEDGE_TYPES.join(",")}}_*.md`];

/** New files go in a kind's first folder. `knowledge/` is where session-wrap keeps its topics. */
const FOLDERS: Partial<Record<DocumentKind, readonly string[]>> = {
  knowledge: [".", "knowledge"],
  module: ["modules"],
  conversation: ["conversations"],
  daily: ["daily"],
};

const TYPE_PREFIX = new RegExp(`^(${KNOWLEDGE_TYPES.join("|")})_`, "i");

export const DOCUMENT_FILE = /^(?!\.|(?:MEMORY|README|CLAUDE|AGENTS|GEMINI|session_\d{8}_\w+)\.md$).*\.md$/is;
/** The only documents' files in a memory folder that is also the workspace. */
export const TYPED_DOCUMENT_FILE = new RegExp(`${TYPE_PREFIX.source}.*\\.md$`, "is");

/** A name that Windows keeps for a device, whatever its ending, or a character that it forbids. */
const UNFIT_FOR_WINDOWS = /^(con|prn|aux|nul|(com|lpt)[\d¹²³]) *\.|[<>:"|?*]/i;

export const KINDS_WITH_FILES = Object.keys(FOLDERS) as DocumentKind[];

export function foldersOf(kinds: readonly DocumentKind[]): string[] {
  return kinds.flatMap((kind) => FOLDERS[kind] ?? []);
}

export function pathIn(folder: string, fileName: string): string {
  return folder === "." ? fileName : `${folder}/${fileName}`;
}

export function kindAt(path: string): DocumentKind {
  return KINDS_WITH_FILES.find((kind) => FOLDERS[kind]?.includes(dirname(path))) ?? "knowledge";
}

/** What a file's name says, for when its front matter does not. */
export function namedByPath(path: string): { name: string; stem: string; type: string | undefined } {
  const stem = basename(path).replace(/\.md$/i, "");
  return {
    name: stem.replace(TYPE_PREFIX, "") || stem,
    stem,
    type: TYPE_PREFIX.exec(stem)?.[1]?.toLowerCase(),
  };
}

/** Paths for a document's file, best first. A name that its slug does not spell exactly gets a digest, and so a file of its own. */
export function* pathsFor(
  { kind, name, type, file }: DocumentRecord,
  os: NodeJS.Platform = process.platform,
): Generator<string> {
  const folders = FOLDERS[kind] ?? [];
  // The stored path may have come from another machine or an import.
  if (
    file !== null &&
    folders.includes(dirname(file)) &&
    !/\\|\.\.\//.test(file) &&
    DOCUMENT_FILE.test(basename(file)) &&
    !(os === "win32" && UNFIT_FOR_WINDOWS.test(basename(file)))
  )
    yield file;
  const slug = slugOf(name);
  const start = `${folders[0] === "." ? "" : `${folders[0]}/`}${type === null ? "" : `${slugOf(type)}_`}`;
  const plain = `${start}${slug}.md`;
  // On every system, since git cannot check out on Windows a repository that holds such a name.
  if (slug === name && !UNFIT_FOR_WINDOWS.test(basename(plain))) yield plain;
  for (let count = 0; ; count++)
    yield `${start}${slug}${slug && "-"}${shortHash(name + (count || "")).slice(0, 6)}.md`;
}
