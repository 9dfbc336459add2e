import { basename, join } from "node:path";
import type { Bundle } from "../bundle.js";
import { FormatError } from "../format-error.js";
import { readRecord } from "../source-parts.js";
import { filesIn, isFolder, MARKDOWN, mentions, readEach, type SourceFile } from "./files.js";
import { addHandoff } from "./handoffs.js";
import { objectIn } from "./json.js";
import { addProject } from "./session-weaver-project.js";

const JSON_FILE = /\.json$/i;
const PROJECT = /^(?=.*"project"\s*:)(?=.*"modules"\s*:\s*\{)/s;
const HANDOFF_TITLE = /^\s*#.*AI\s*会话交接文档/;

function isProjectFile(file: string): boolean {
  return JSON_FILE.test(file) && mentions(file, PROJECT);
}

function isHandoffFile(file: string): boolean {
  return MARKDOWN.test(file) && mentions(file, HANDOFF_TITLE);
}

function filesAt(path: string): { projects: string[]; handoffs: string[] } {
  const below = (name: string, pattern: RegExp): string[] =>
    isFolder(path) ? filesIn(basename(path) === name ? path : join(path, name), pattern) : [path];
  return {
    projects: below("projects", JSON_FILE),
    handoffs: below("handoffs", MARKDOWN).filter(isHandoffFile),
  };
}

export function isSessionWeaver(path: string): boolean {
  const { projects, handoffs } = filesAt(path);
  return handoffs.length > 0 || projects.some(isProjectFile);
}

export function readSessionWeaver(bundle: Bundle, path: string): void {
  const { projects, handoffs } = filesAt(path);
  // Newest first: a handoff holds the whole project as it was, and the project's own file is newer than any.
  const copies: SourceFile[] = [];
  readEach(bundle, handoffs, (source) => {
    addHandoff(bundle, source);
    copies.push(...projectIn(source));
  });
  copies.sort((a, b) => b.modifiedAt - a.modifiedAt);
  readEach(
    bundle,
    projects.filter((file) => JSON_FILE.test(file)),
    (source) => copies.unshift(source),
  );

  const newest = new Map<string, SourceFile>();
  for (const copy of copies)
    readRecord(bundle, () => {
      const name = objectIn(copy).root.requiredText("project");
      if (!newest.has(name)) newest.set(name, copy);
    });
  if (newest.size > 1)
    throw new FormatError(
      { file: path },
      `It holds several projects: ${[...newest.keys()].join(", ")}.`,
      `Import the one that is this project, such as ${[...newest.values()][0]?.file}.`,
    );
  for (const source of newest.values()) readRecord(bundle, () => addProject(bundle, source));
}

/** The JSON in a handoff, padded so that its lines keep their numbers. */
function projectIn(source: SourceFile): SourceFile[] {
  const blocks = source.text.matchAll(/^\{(?:.*\}[ \t]*$|[\s\S]*?^\})/gm);
  const block = [...blocks].find(([json]) => PROJECT.test(json));
  return block ? [{ ...source, text: source.text.slice(0, block.index).replace(/.+/g, "") + block[0] }] : [];
}
