import type { Expression, QueryCreator, SqlBool } from "kysely";
import { badInput } from "../input/limits.js";
import { checkText } from "../input/text.js";
import type { Caller } from "../project/types.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Reader, Writer } from "./engine.js";
import { randomWord } from "./ids.js";
import type { Fields, JournalRow } from "./journal.js";
import { encode, type RecordKind, recordId, sameValue } from "./record-kind.js";
import { asInsertion } from "./splice.js";
import type { Tables } from "./tables.js";

/** Rows and entries are handed to the engine in groups this large, which bounds an import's memory. */
const ROWS_AT_ONCE = 2000;

const FILE_EDITOR: Caller = { name: "(file)", source: "operator" };

interface Terms {
  /** Whether it takes in edits to files, which belong to no agent or workspace. */
  byHand: boolean;
  /** Whether other machines see this store, so that what is the user's own must not enter it. */
  keepsOutPersonal: boolean;
}

/**
 * The one write path. Every record goes through `insert`, `update` or `remove`, which replace secrets
 * and journal the change, so no rule can forget either.
 */
export class Transaction implements Reader {
  readonly db: QueryCreator<Tables>;
  readonly now: number;
  readonly revision: string;
  readonly wholeTable: Reader["wholeTable"];
  readonly caller: Caller;
  /** The id of the caller's workspace. */
  readonly workspace: string;
  /** How many secrets were replaced in what was stored. */
  redacted = 0;
  readonly keepsOutPersonal: boolean;
  readonly #writer: Writer;
  #entries: JournalRow[] = [];
  #head: number;
  #isRestoring = false;

  readonly #byHand: boolean;

  constructor(writer: Writer, caller: Caller, workspace: string, { byHand, keepsOutPersonal }: Terms) {
    this.keepsOutPersonal = keepsOutPersonal;
    this.#byHand = byHand;
    this.db = writer.db;
    this.now = writer.now;
    this.revision = writer.revision;
    this.wholeTable = writer.wholeTable;
    this.caller = byHand ? FILE_EDITOR : caller;
    this.workspace = workspace;
    this.#writer = writer;
    this.#head = writer.head;
  }

  /** The journal's position, counting this transaction's entries so far. */
  get head(): number {
    return this.#head;
  }

  valueSet(values: readonly string[]): Expression<string> {
    return this.#writer.valueSet(values);
  }

  listHas(column: string, member: string): Expression<SqlBool> {
    return this.#writer.listHas(column, member);
  }

  /** A random id that no record has ever had, removed ones included. */
  async freshId(prefix: string): Promise<string> {
    for (;;) {
      const id = `${prefix}-${randomWord(8)}`;
      const used = await this.db
        .selectFrom("journal")
        .select("seq")
        .where("record", "=", id)
        .executeTakeFirst();
      if (used === undefined) return id;
    }
  }

  async insert<Row extends object>(kind: RecordKind<Row>, action: string, row: Row): Promise<Row> {
    const stored = this.#admit(kind, action, row);
    await this.#writer.insertRows(kind.table, [encode(kind, stored)]);
    return stored;
  }

  async insertAll<Row extends object>(
    kind: RecordKind<Row>,
    action: string,
    rows: Iterable<Row>,
  ): Promise<void> {
    let group: object[] = [];
    for (const row of rows) {
      group.push(encode(kind, this.#admit(kind, action, row)));
      if (group.length < ROWS_AT_ONCE) continue;
      await this.#writer.insertRows(kind.table, group);
      await this.flush();
      group = [];
    }
    await this.#writer.insertRows(kind.table, group);
  }

  /**
   * Stores those of `changes` that differ, and `stamp` along with them. Where none differs, nothing is
   * written and the same `row` object comes back.
   */
  async update<Row extends object>(
    kind: RecordKind<Row>,
    action: string,
    row: Row,
    changes: Partial<Row>,
    stamp: Partial<Row> = {},
  ): Promise<Row> {
    const changed = this.#differences(kind, row, changes);
    if (Object.keys(changed).length === 0) return row;
    if (!kind.isPersonal?.(row)) this.#refusePersonal(kind, { ...row, ...changed });
    const after = { ...this.#differences(kind, row, stamp), ...changed };
    const before: Fields = Object.fromEntries(
      Object.keys(after).map((field) => [field, row[field as keyof Row]]),
    );
    const journalled: Fields = { ...after };
    for (const field of kind.growing ?? []) {
      const insertion =
        field in after ? asInsertion(row[field] as string, after[field] as string) : undefined;
      if (insertion !== undefined) [before[field], journalled[field]] = [insertion.before, insertion.after];
    }
    this.#journal(kind, action, row, before, journalled);
    return this.updateUnjournalled(kind, row, after);
  }

  /** For lease renewals, which are the only changes that the journal leaves out. */
  async updateUnjournalled<Row extends object>(
    kind: RecordKind<Row>,
    row: Row,
    changes: Partial<Row>,
  ): Promise<Row> {
    const columns = { ...changes, ...kind.derive?.({ ...row, ...changes }) };
    await this.db
      .updateTable(kind.table)
      .set(encode(kind, columns))
      .where((eb) => eb.and(keyOf(kind, row)))
      .execute();
    return { ...row, ...columns };
  }

  async remove<Row extends object>(kind: RecordKind<Row>, action: string, row: Row): Promise<void> {
    this.#journal(kind, action, row, journalFields(kind, row), null);
    await this.db
      .deleteFrom(kind.table)
      .where((eb) => eb.and(keyOf(kind, row)))
      .execute();
  }

  /** Gives an empty store the journal of an export. That tells of the records which follow, so they add no entry. */
  async restoreJournal(entries: readonly JournalRow[]): Promise<void> {
    await this.#writer.insertRows("journal", entries);
    this.#head = entries.at(-1)?.seq ?? 0;
    this.#isRestoring = true;
  }

  /** For the tables that hold no records, and so have no journal entries. */
  insertBookkeeping(table: "workspaces" | "synced", rows: readonly object[]): Promise<void> {
    return this.#writer.insertRows(table, rows);
  }

  /** Writes the entries gathered so far. */
  async flush(): Promise<void> {
    await this.#writer.insertRows("journal", this.#entries);
    this.#entries = [];
  }

  #admit<Row extends object>(kind: RecordKind<Row>, action: string, row: Row): Row {
    this.#refusePersonal(kind, row);
    const stored = { ...row, ...kind.derive?.(row) };
    for (const field of kind.texts ?? []) {
      const { value, secrets } = screen(field, row[field]);
      stored[field] = value as (typeof stored)[typeof field];
      this.redacted += secrets;
    }
    this.#journal(kind, action, stored, null, journalFields(kind, stored));
    return stored;
  }

  #refusePersonal<Row extends object>(kind: RecordKind<Row>, row: Row): void {
    if (!this.keepsOutPersonal || !kind.isPersonal?.(row)) return;
    throw badInput(
      `${recordId(kind, row)} is a user entry, which stays on this machine.`,
      "Store it with `agent-knowledge set --type user`, or put `share-with-server: user` in config.yaml.",
    );
  }

  #differences<Row extends object>(kind: RecordKind<Row>, row: Row, changes: Partial<Row>): Partial<Row> {
    const different: Partial<Row> = {};
    for (const field of Object.keys(changes) as (keyof Row & string)[]) {
      const given = changes[field];
      if (given === undefined || kind.derived?.includes(field)) continue;
      const { value, secrets } = kind.texts?.includes(field)
        ? screen(field, given)
        : { value: given, secrets: 0 };
      if (sameValue(value, row[field])) continue;
      different[field] = value as Row[typeof field];
      this.redacted += secrets;
    }
    return different;
  }

  #journal<Row extends object>(
    kind: RecordKind<Row>,
    action: string,
    row: Row,
    before: object | null,
    after: object | null,
  ): void {
    if (this.#isRestoring) return;
    this.#entries.push({
      seq: ++this.#head,
      operation: this.#writer.head + 1,
      at: this.now,
      agent: this.caller.name,
      workspace: this.#byHand ? null : this.workspace,
      kind: kind.name,
      record: recordId(kind, row),
      action,
      before: before && JSON.stringify(before),
      after: after && JSON.stringify(after),
    });
  }
}

function keyOf<Row extends object>(kind: RecordKind<Row>, row: Row): Record<string, never> {
  return Object.fromEntries(kind.key.map((field) => [field, row[field] as never]));
}

function journalFields<Row extends object>(kind: RecordKind<Row>, row: Row): Fields {
  const fields: Fields = {};
  for (const field in row) if (!kind.derived?.includes(field)) fields[field] = row[field];
  return fields;
}

/** The value with the secrets in its texts replaced, however deep they lie. */
export function screen(field: string, value: unknown): { value: unknown; secrets: number } {
  let secrets = 0;
  const clean = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(clean);
    if (typeof part === "object" && part !== null)
      return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, clean(each)]));
    if (typeof part !== "string") return part;
    checkText(field, part);
    const redaction = redactSecrets(part);
    secrets += redaction.count;
    return redaction.text;
  };
  const cleaned = clean(value);
  return { value: cleaned, secrets };
}
