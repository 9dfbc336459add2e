import type { Tables } from "./tables.js";

/** A record as its table holds it: lists and objects are JSON text. */
export type Stored<Row> = {
  [Field in keyof Row]: [Extract<Row[Field], object>] extends [never] ? Row[Field] : string;
};

type FieldOf<Row> = keyof Row & string;

/** Tells the write path how to store, screen and journal one kind of record. */
export interface RecordKind<Row extends object> {
  /** The kind's name in the journal. */
  readonly name: string;
  readonly table: keyof Tables;
  /** The fields that identify a record. Joined by spaces, they are its id in the journal, unless `idOf` says otherwise. */
  readonly key: readonly FieldOf<Row>[];
  idOf?(row: Row): string;
  /** Whether it is about the user, and so leaves their machine only if they say so. */
  isPersonal?(row: Row): boolean;
  /** Texts for which the journal holds only what was added, where a change only adds. */
  readonly growing?: readonly FieldOf<Row>[];
  /** Free text, or lists and objects that hold it: held to the size limit, and secrets are replaced. */
  readonly texts?: readonly FieldOf<Row>[];
  readonly json?: readonly FieldOf<Row>[];
  /** Columns that only speed up queries. They follow from other fields and stay out of the journal. */
  readonly derived?: readonly FieldOf<Row>[];
  /** Recomputes the derived columns that follow from the record alone. */
  derive?(row: Row): Partial<Row>;
}

export function recordId<Row extends object>(kind: RecordKind<Row>, row: Row): string {
  return kind.idOf?.(row) ?? kind.key.map((field) => row[field]).join(" ");
}

export function encode<Row extends object>(kind: RecordKind<Row>, fields: Partial<Row>): object {
  const stored: Record<string, unknown> = { ...fields };
  for (const field of kind.json ?? []) if (field in fields) stored[field] = JSON.stringify(fields[field]);
  return stored;
}

export function decode<Row extends object>(kind: RecordKind<Row>, stored: Stored<Row>): Row {
  const row: Record<string, unknown> = { ...stored };
  for (const field of kind.json ?? []) row[field] = JSON.parse(stored[field] as string);
  return row as Row;
}

export function sameValue(one: unknown, other: unknown): boolean {
  return one === other || (typeof one === "object" && JSON.stringify(one) === JSON.stringify(other));
}
