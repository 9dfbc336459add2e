import { FormatError } from "../format-error.js";
import { JsonFields } from "../json-fields.js";
import { parseJsonDocument } from "../task-master/json-document.js";
import type { SourceFile } from "./files.js";

export interface JsonObject {
  root: JsonFields;
  /** The members of one of the root's objects that is keyed by name. */
  membersOf(name: string): { key: string; value: unknown; line: number }[];
}

export function objectIn({ file, text }: SourceFile): JsonObject {
  const { root: parsed, lines } = parseJsonDocument(text, file);
  const root = new JsonFields(parsed, { file, line: 1 }, "The file");
  return {
    root,
    membersOf(name) {
      const members = (parsed as Record<string, unknown>)[name];
      if (typeof members !== "object" || members === null || Array.isArray(members))
        throw new FormatError(
          root.place,
          `"${name}" is missing, or is not an object.`,
          "Mend it and try again.",
        );
      return Object.entries(members).map(([key, value]) => ({ key, value, line: lines.get(value) ?? 1 }));
    },
  };
}
