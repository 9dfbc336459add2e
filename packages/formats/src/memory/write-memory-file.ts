import type { Frame, MemoryFields } from "./fields.js";

// Writing needs no YAML library, which keeps it off the path of an everyday `set`.

const PLAIN =
  /^[A-Za-z\u00c0-\u1fff\u3040-\ud7a3][\w\u00c0-\u1fff\u3040-\ud7a3 ./-]*(?<! )$|^\d{4}-\d\d-\d\d$/;
const KEYWORD = /^(true|false|null|yes|no|on|off|y|n)$/i;

function scalar(value: string | boolean): string {
  return typeof value === "string" && (!PLAIN.test(value) || KEYWORD.test(value))
    ? JSON.stringify(value)
    : String(value);
}

export function isBlank(value: MemoryFields[keyof MemoryFields]): boolean {
  return (
    value === undefined || value === "" || value === false || (Array.isArray(value) && value.length === 0)
  );
}

export function frameFor(fields: MemoryFields): Frame {
  const lines = Object.entries(fields)
    .filter(([, value]) => !isBlank(value))
    .map(
      ([key, value]) =>
        `${key}: ${Array.isArray(value) ? `[${value.map(scalar).join(", ")}]` : scalar(value)}\n`,
    );
  return { before: `---\n${lines.join("")}---\n\n`, after: "\n", lineEnding: "\n" };
}

export function framed({ before, after, lineEnding }: Frame, body: string): string {
  return before + body.replaceAll("\n", lineEnding) + after;
}

/** Changes the revision in a file's opening, if it names one, and nothing else. */
export function withRevision(text: string, revision: string): string {
  return text.replace(/^(revision:[ \t]*["']?)\w+/im, `$1${revision}`);
}
