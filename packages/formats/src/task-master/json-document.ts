import { printParseErrorCode, visit } from "jsonc-parser";
import { FormatError, quote } from "../format-error.js";
import { MOST_LEVELS, tooDeep } from "../nesting.js";

type Container = Record<string, unknown> | unknown[];

export interface JsonDocument {
  root: unknown;
  /** The line on which each object and list starts. */
  lines: Map<unknown, number>;
}

/** Parses JSON, keeping each fraction as typed: as an id, 2.10 is not 2.1. */
export function parseJsonDocument(text: string, file: string): JsonDocument {
  const top: unknown[] = [];
  const open: Container[] = [top];
  const lines = new Map<unknown, number>();
  let key = "";
  const add = (value: unknown): void => {
    const container = open.at(-1) as Container;
    if (Array.isArray(container)) container.push(value);
    else container[key] = value;
  };
  const begin = (container: Container, line: number): void => {
    if (open.length > MOST_LEVELS) throw tooDeep({ file, line: line + 1 });
    add(container);
    open.push(container);
    lines.set(container, line + 1);
  };
  const refuse = (line: number, message: string): never => {
    throw new FormatError({ file, line: line + 1 }, message, "Correct it and try again.");
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin(Object.create(null), line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name, _offset, _length, line) => {
        if (name in (open.at(-1) as Container)) refuse(line, `${quote(name)} is given twice.`);
        key = name;
      },
      onLiteralValue: (value, offset, length) =>
        add(
          typeof value === "number" && !Number.isSafeInteger(value)
            ? text.slice(offset, offset + length)
            : value,
        ),
      onError: (code, offset, _length, line) =>
        refuse(
          line,
          text.startsWith("<<<<<<<", offset)
            ? "The line is a merge conflict marker."
            : `The file is not valid JSON (${printParseErrorCode(code)}).`,
        ),
    },
    { allowTrailingComma: true },
  );
  return { root: top[0], lines };
}
