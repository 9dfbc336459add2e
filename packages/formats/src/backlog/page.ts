import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { JsonFields } from "../json-fields.js";
import { frontMatterValues, readMemoryFile } from "../memory/read-memory-file.js";
import { decodeText } from "../text.js";

const FRONT_MATTER = /^\s*---[ \t]*\n.*?\n(?:---|\.\.\.)[ \t]*(?:\n|$)/s;
const FILE_NAME = /^([a-z]+-\d+(?:\.\d+)*)(?: - (.*))?\.md$/i;
const FENCE = /^<!-- [A-Z_:]+:(?:BEGIN|END) -->\n?/gm;
const LISTS = ["assignee", "labels", "dependencies", "tags"];

/** One of Backlog.md's Markdown files. */
export interface Page {
  id: string | undefined;
  title: string;
  fields: JsonFields;
  body: string;
  file: string;
}

/** Backlog.md accepts `@name` without quotes, which YAML does not. */
function withHandlesQuoted(frontMatter: string): string {
  return frontMatter.replace(/^(?:assignee|reporter):.*(?:\n\s*- .*)*/gm, (entry) =>
    entry.replace(/(?<=[\s[,])@[^\s,\]]+/g, '"$&"'),
  );
}

/** Where the front matter has no id or title, the file's name gives them. */
export function readPage(file: string): Page {
  const text = decodeText(readFileSync(file), { file }).replaceAll("\r\n", "\n");
  const { body, frame } = readMemoryFile(text.replace(FRONT_MATTER, withHandlesQuoted), file);
  const values = Object.fromEntries(
    Object.entries(frontMatterValues(frame, file)).map(([key, value]) => [key.toLowerCase(), value]),
  );
  for (const key of LISTS)
    if (typeof values[key] === "string") values[key] = values[key].split(",").filter(Boolean);

  const fields = new JsonFields(values, { file, line: 1 }, "The front matter");
  const [, id, title] = FILE_NAME.exec(basename(file)) ?? [];
  return {
    id: fields.text("id")?.trim() ?? id,
    title: fields.text("title") ?? title?.replaceAll("-", " ") ?? basename(file, ".md"),
    fields,
    body: body.replace(FENCE, "").trim(),
    file,
  };
}
