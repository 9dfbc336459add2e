/** Lines between two markers, at the end of the file or just below a script's first line. */
export interface BlockEdit {
  kind: "block";
  markers: { begin: string; end: string };
  lines: string[];
  atTop?: boolean;
}

/** The value at `path`; or, with `mark`, the item that holds that text in the list at `path`. */
export interface JsonEdit {
  kind: "json";
  path: string[];
  value: unknown;
  mark?: string;
  json5?: boolean;
}

export interface TomlTableEdit {
  kind: "toml-table";
  path: string[];
  values: Record<string, string | string[]>;
}

/** A string in the list at `key`. */
export interface ListEdit {
  kind: "toml-list" | "yaml-list";
  table?: string;
  key: string;
  item: string;
}

export type Edit = BlockEdit | JsonEdit | TomlTableEdit | ListEdit;

/** What was in the place that an edit took, which its removal cannot tell from the file. */
export interface Trace {
  /** The text that stood there. Absent if nothing did. */
  was?: string;
  /** What was put in besides the edit itself, or in place of `was`. */
  added?: string;
}

/** One file's traces, by place. Adding fills them in and removing reads them. */
export type Traces = Record<string, Trace>;

export interface Editor<Kind extends Edit> {
  /** Two edits with the same place replace one another. */
  place(edit: Kind): string;
  /** Returns the same text if it has the edit already. */
  add(text: string, edit: Kind, traces: Traces): string;
  remove(text: string, edit: Kind, traces: Traces): string;
}

/** The file is not valid in its format, or has something else where the edit belongs. */
export class UneditableError extends Error {}
