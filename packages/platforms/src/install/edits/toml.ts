import { type AST, getStaticTOMLValue, type ParseError, parseTOML } from "toml-eslint-parser";
import { listEditor } from "./list.js";
import { closeGap, gapAfter, lineEndingOf, splice, withoutMark } from "./splice.js";
import { type Editor, type TomlTableEdit, UneditableError } from "./types.js";

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(withoutMark(text));
  } catch (error) {
    const { message, lineNumber, column } = error as ParseError;
    throw new UneditableError(`it is not valid TOML: ${message} (${lineNumber}:${column + 1})`);
  }
}

/** The table at `path`, and those below it. */
function tablesUnder(text: string, path: readonly string[]): AST.TOMLTable[] {
  return parse(text)
    .body[0].body.filter((node) => node.type === "TOMLTable")
    .filter(({ resolvedKey }) => path.every((key, index) => resolvedKey[index] === key));
}

function tableAt(text: string, path: readonly string[]): AST.TOMLTable | undefined {
  return tablesUnder(text, path).find(({ resolvedKey }) => resolvedKey.length === path.length);
}

function pairOf(table: AST.TOMLTable | undefined, name: string): AST.TOMLKeyValue | undefined {
  return table?.body.find(({ key }) => getStaticTOMLValue(key).join(".") === name);
}

function lineEndAfter(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

/** JSON's strings and lists are TOML's too. */
function pair(key: string, value: string | string[]): string {
  return `${key} = ${JSON.stringify(value)}`;
}

/** Sets one key, and leaves those that the user has added to the table. */
function setPair(text: string, path: string[], key: string, value: string | string[]): string {
  const table = tableAt(text, path) as AST.TOMLTable;
  const node = pairOf(table, key)?.value;
  if (node === undefined) {
    const at = lineEndAfter(text, table.range[1]);
    return splice(text, [at, at], lineEndingOf(text) + pair(key, value));
  }
  const printed = JSON.stringify(value);
  return JSON.stringify(getStaticTOMLValue(node)) === printed ? text : splice(text, node.range, printed);
}

export const tomlTableEditor: Editor<TomlTableEdit> = {
  place: ({ path }) => path.join("."),

  add(text, { path, values }, traces) {
    const name = path.join(".");
    const table = tableAt(text, path);
    if (table === undefined) traces[name] = { added: gapAfter(text) };
    else traces[name] ??= { was: text.slice(table.range[0], lineEndAfter(text, table.range[1])) };
    const withTable = table ? text : `${text}${gapAfter(text)}[${name}]${lineEndingOf(text)}`;
    return Object.entries(values).reduce(
      (result, [key, value]) => setPair(result, path, key, value),
      withTable,
    );
  },

  remove(text, { path }, traces) {
    const { was, added } = traces[path.join(".")] ?? {};
    if (was !== undefined) {
      const range = tableAt(text, path)?.range;
      return range ? splice(text, [range[0], lineEndAfter(text, range[1])], was) : text;
    }
    return tablesUnder(text, path).reduceRight(
      (result, { range: [start, end] }, index) =>
        closeGap(result.slice(0, start), result.slice(end), index === 0 ? added : undefined),
      text,
    );
  },
};

export const tomlListEditor = listEditor({
  read: (text) => getStaticTOMLValue(parse(text)),

  insertion(text, { table: name = "", key, item }) {
    const ending = lineEndingOf(text);
    const table = tableAt(text, [name]);
    if (table === undefined)
      return [[text.length, text.length], `${gapAfter(text)}[${name}]${ending}${pair(key, [item])}${ending}`];
    const list = pairOf(table, key)?.value;
    if (list?.type !== "TOMLArray") {
      const at = lineEndAfter(text, table.range[1]);
      return [[at, at], ending + pair(key, [item])];
    }
    const at = list.range[0] + 1;
    return [[at, at], JSON.stringify(item) + (list.elements.length > 0 ? ", " : "")];
  },
});
