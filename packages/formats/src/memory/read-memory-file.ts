import { type Document, isAlias, isMap, isScalar, isSeq, Scalar, visit, type YAMLMap } from "yaml";
import { FormatError } from "../format-error.js";
import { parseYaml, valuesIn } from "../yaml.js";
import type { Frame, MemoryFields, MemoryFile } from "./fields.js";
import { frameFor, isBlank } from "./write-memory-file.js";

const OPENING =
  /^\ufeff?(?:[ \t]*\r?\n)*---[ \t]*\r?\n(?=(?:[ \t]*(?:#.*)?\r?\n)*(?:["']?[\w-]+["']?[ \t]*:|---|<{7}))/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/m;
const MERGE_MARKER = /^<{7}(?: [^\n]*)?$(?=.*?^={7}$.*?^>{7})/ms;
const LONGEST_FRONT_MATTER = 64 * 1024;
const FLAGS = new Map([
  ...["true", "yes", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "0", ""].map((word) => [word, false] as const),
]);

interface FrontMatter {
  start: number;
  end: number;
  /** Just past the closing line. */
  next: number;
  document: Document;
  values: Record<string, unknown>;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function frontMatterOf(text: string, file: string): FrontMatter | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const closing = CLOSING.exec(text.slice(start, start + LONGEST_FRONT_MATTER));
  if (closing === null) {
    throw new FormatError(
      { file, line: lineAt(text, start) - 1 },
      "The front matter never ends.",
      "Close it with a line of three dashes.",
    );
  }
  const end = start + closing.index;
  const place = { file, line: lineAt(text, start) };
  const document = parseYaml(text.slice(start, end), place);
  const [error] = document.errors;
  if (error !== undefined) {
    const hint = "Mend that line. A value with a colon in it needs quotes.";
    throw new FormatError(
      { file, line: lineAt(text, start + error.pos[0]) },
      `The front matter is not YAML: ${error.message}.`,
      hint,
    );
  }
  keepStarredText(document);
  return { start, end, next: end + closing[0].length, document, values: valuesIn(document, place) };
}

/** To YAML, the value in `globs: *.ts` is an alias. Where it names nothing, it was meant as text. */
function keepStarredText(document: Document): void {
  const anchors = new Set<string | undefined>();
  visit(document, {
    Node(_, node) {
      if (!isAlias(node)) return void anchors.add(node.anchor);
      const { source, range, comment } = node;
      return anchors.has(source) ? undefined : Object.assign(new Scalar(`*${source}`), { range, comment });
    },
  });
}

/** Every key of the front matter, with its value as it was typed. */
export function frontMatterValues({ before }: Frame, file: string): Record<string, unknown> {
  return frontMatterOf(before, file)?.values ?? {};
}

/** Finds a key in any letter case, at the top or where Claude Code nests it, under `metadata`. */
function locate(
  { contents }: Document,
  key: string,
): { map: YAMLMap; key: unknown; value: unknown } | undefined {
  const inMap = (map: unknown, name: string): ReturnType<typeof locate> => {
    const pair = isMap(map) ? map.items.find((item) => String(item.key).toLowerCase() === name) : undefined;
    return pair && { map: map as YAMLMap, key: pair.key, value: pair.value };
  };
  return inMap(contents, key) ?? inMap(inMap(contents, "metadata")?.value, key);
}

function fieldsOf(text: string, file: string, { document, start }: FrontMatter): MemoryFields {
  const read = (key: string): string | undefined => {
    const value = locate(document, key)?.value;
    return isScalar(value) ? String(value.value).trim() : undefined;
  };
  const refuse = (key: string, problem: string, hint: string): never => {
    const value = locate(document, key)?.value;
    const line = lineAt(text, start + ((isScalar(value) && value.range?.[0]) || 0));
    throw new FormatError({ file, line }, `"${key}: ${read(key)}" ${problem}.`, hint);
  };
  const date = (key: string): string | undefined => {
    const typed = read(key);
    if (!typed) return undefined;
    if (key === "expires" && /^never$/i.test(typed)) return "never";
    return (
      dayOf(typed) ?? refuse(key, "is not a date that can be read one way only", "Write it like 2031-03-09.")
    );
  };
  const tags = locate(document, "tags")?.value;
  return {
    name: read("topic") || read("name") || undefined,
    description: read("description"),
    type: read("type")?.toLowerCase(),
    tags: isSeq(tags) ? tags.items.map(String) : read("tags")?.split(","),
    module: read("module"),
    pinned:
      FLAGS.get(read("pinned")?.toLowerCase() ?? "") ??
      refuse("pinned", "is neither true nor false", "Write one of them."),
    updated: date("updated"),
    expires: date("expires"),
    revision: read("revision") || undefined,
  };
}

/** Year first, a named month, or day and month where only one order makes sense. */
export function dayOf(typed: string): string | undefined {
  const [, a = "", b = "", c = ""] =
    /^(\d{1,4})[-/.年] ?(\d\d?)[-/.月] ?(\d{1,4})(?!\d)/.exec(typed) ??
    /^(\d{4})(\d\d)(\d\d)$/.exec(typed) ??
    [];
  let parts: string[] | undefined;
  if (a.length === 4) parts = [a, b, c];
  else if (c.length === 4)
    parts = Number(a) > 12 || Number(a) === Number(b) ? [c, b, a] : Number(b) > 12 ? [c, a, b] : undefined;
  else if (/[a-z]{3}/i.test(typed) && /\d{4}/.test(typed) && !/\d{5}/.test(typed)) {
    const time = Date.parse(`${typed.replace(/(?<=\d)(st|nd|rd|th)\b/, "").replaceAll("-", " ")} UTC`);
    return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
  }
  const day = parts?.map((part) => part.padStart(2, "0")).join("-");
  return day !== undefined && new Date(day).getUTCDate() === Number(parts?.[2]) ? day : undefined;
}

/** Reads a Markdown file with or without front matter. `framed` puts it together again, byte for byte. */
export function readMemoryFile(text: string, file: string): MemoryFile {
  if (text.includes("\r") && !text.includes("\n"))
    throw new FormatError(
      { file, line: 1 },
      "Its lines end in a bare carriage return.",
      "Save it with LF or CRLF.",
    );
  const marker = text.includes("<<<<<<<")
    ? MERGE_MARKER.exec(text.replace(/^```.*?^```/gms, (code) => code.replace(/./g, " ")))
    : null;
  if (marker !== null) {
    throw new FormatError(
      { file, line: lineAt(text, marker.index) },
      "It has merge conflict markers.",
      "Resolve the conflict and save it.",
    );
  }
  const frontMatter = frontMatterOf(text, file);
  const from = frontMatter?.next ?? 0;
  const start = from + (/^\ufeff?(?:[ \t]*\r?\n)*/.exec(text.slice(from))?.[0].length ?? 0);
  const end = Math.max(start, text.trimEnd().length);
  return {
    fields: frontMatter === undefined ? {} : fieldsOf(text, file, frontMatter),
    body: text.slice(start, end).replaceAll("\r\n", "\n"),
    frame: {
      before: text.slice(0, start),
      after: text.slice(end),
      lineEnding: /^.*\r\n/.test(text) ? "\r\n" : "\n",
    },
  };
}

/** Brings a person's front matter up to date, keeping their other keys, their order and their comments. */
export function reframed(frame: Frame, fields: MemoryFields): Frame {
  const { before, lineEnding } = frame;
  const withEndings = (text: string): string => text.replace(/\r?\n/g, lineEnding);
  const frontMatter = frontMatterOf(before, "");
  const after = frame.after || lineEnding;
  if (frontMatter === undefined) return { before: withEndings(frameFor(fields).before), after, lineEnding };

  const { document, start, end } = frontMatter;
  const present: MemoryFields = fieldsOf(before, "", frontMatter);
  // An alias would dangle if the value that it names were replaced below.
  visit(document, { Alias: (_, alias) => document.createNode(alias.resolve(document)?.toJS(document)) });
  for (const [key, value] of Object.entries(fields)) {
    const found = locate(document, key);
    const isSame = String(present[key as keyof MemoryFields]) === String(value);
    // The name is the person's own title for it.
    if (isSame || (key === "name" && present.name !== undefined) || (found === undefined && isBlank(value)))
      continue;
    const node =
      typeof value === "boolean"
        ? String(value)
        : Array.isArray(value)
          ? document.createNode(value, { flow: true })
          : value;
    if (found === undefined) document.set(key, node);
    else if (isBlank(value)) found.map.delete(found.key);
    else found.map.set(found.key, node);
  }
  const closing = before.slice(end).replace(/(?<!\n)$/, lineEnding);
  return {
    before: before.slice(0, start) + withEndings(document.toString({ lineWidth: 0 })) + closing,
    after,
    lineEnding,
  };
}
