import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Bundle, type BundledTask, emptyBundle, type Source } from "../bundle.js";
import { FormatError } from "../format-error.js";
import { JsonFields } from "../json-fields.js";
import { isFile, readRecord } from "../source-parts.js";
import { decodeText } from "../text.js";
import { parseJsonDocument } from "./json-document.js";
import { inTag, readTask } from "./task.js";

function fileAt(path: string): string | undefined {
  if (isFile(path)) return /\.json$/i.test(path) ? path : undefined;
  const own = join(path, ".taskmaster", "tasks", "tasks.json");
  if (isFile(own)) return own;
  // Other tools use these names too.
  return [join(path, "tasks", "tasks.json"), join(path, "tasks.json")].find(
    (file) => isFile(file) && /"tasks"\s*:\s*\[.*?"title"/s.test(readFileSync(file, "utf8")),
  );
}

function member(value: unknown, name: string): unknown {
  return (value as Record<string, unknown> | null | undefined)?.[name];
}

/** Each tag's list of tasks. A legacy file has one list, at the top. */
function tagsOf(root: unknown, file: string): [tag: string, tasks: unknown[]][] {
  const tags = Object.entries(root ?? {}).map(([tag, value]) =>
    tag === "tasks" && Array.isArray(value) ? ["master", value] : [tag, member(value, "tasks")],
  );
  const lists = tags.filter((tag): tag is [string, unknown[]] => Array.isArray(tag[1]));
  if (lists.length > 0 && tags.every(([, tasks]) => tasks === undefined || Array.isArray(tasks)))
    return lists;
  throw new FormatError({ file }, '"tasks" is missing, or is not a list.', "Give Task Master's tasks.json.");
}

function readInto(bundle: Bundle, file: string): void {
  const { root, lines } = parseJsonDocument(decodeText(readFileSync(file), { file }), file);
  const tags = tagsOf(root, file);
  const readList = (tag: string, list: unknown[], parent?: BundledTask): void => {
    for (const value of list) {
      const line = lines.get(value) ?? lines.get(list) ?? 1;
      const subtasks = member(value, "subtasks") ?? [];
      const task = readRecord(bundle, () => {
        const read = readTask(new JsonFields(value, { file, line }, "The task"), line, parent);
        if (Array.isArray(subtasks)) return read;
        throw new FormatError({ file, line }, '"subtasks" must hold a list.', "Correct it and try again.");
      });
      if (task !== undefined) {
        bundle.tasks.push(tags.length > 1 ? inTag(task, tag) : task);
        readList(tag, subtasks as unknown[], task);
      } else if (Array.isArray(subtasks)) {
        for (const subtask of subtasks)
          bundle.unreadable.push({
            file,
            line: lines.get(subtask) ?? line,
            reason: "Its parent cannot be read.",
          });
      }
    }
  };
  for (const [tag, list] of tags) readList(tag, list);
}

export const TASK_MASTER: Source = {
  format: "Task Master",
  recognises: (path) => fileAt(path) !== undefined,
  async read(path) {
    const bundle = emptyBundle(this.format);
    readRecord(bundle, () => readInto(bundle, fileAt(path) ?? path));
    return bundle;
  },
};
