import { FormatError } from "../format-error.js";
import { JsonFields } from "../json-fields.js";
import type { SourceFile } from "./files.js";

export function objectIn({ file, text }: SourceFile): JsonFields {
  try {
    return new JsonFields(JSON.parse(text), { file, line: 1 }, "The file");
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const offset = /^<{7}/m.exec(text)?.index ?? Number(/position (\d+)/.exec(error.message)?.[1] ?? 0);
    const line = text.slice(0, offset).split("\n").length;
    throw new FormatError(
      { file, line },
      `It is not JSON: ${error.message.split("\n")[0]}.`,
      "Mend it and try again.",
    );
  }
}

/** The members of an object that is keyed by name, each with the line that its key is on. */
export function membersOf(
  parent: JsonFields,
  name: string,
  { text }: SourceFile,
): { key: string; value: unknown; line: number }[] {
  const members = parent.unread().find(([key]) => key === name)?.[1] ?? {};
  if (typeof members !== "object" || Array.isArray(members))
    throw new FormatError(parent.place, `"${name}" must hold an object.`, "Mend it and try again.");
  const lines = new Map<string, number>();
  for (const [index, line] of text.split("\n").entries()) {
    const key = /^\s*(".*?")\s*:\s*\{/.exec(line)?.[1];
    if (key !== undefined) lines.set(key, index + 1);
  }
  return Object.entries(members).map(([key, value]) => ({
    key,
    value,
    line: lines.get(JSON.stringify(key)) ?? 1,
  }));
}
