import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import type { LimitNode, QueryCreator } from "kysely";
import { SqliteAdapter, SqliteQueryCompiler } from "kysely";
import { queryBuilderOver } from "../query-builder.js";
import { SQLITE_BUSY } from "./busy.js";
import { Statement } from "./statement.js";

const MOST_STATEMENTS = 300;

class Compiler extends SqliteQueryCompiler {
  /** SQLite prepares a statement afresh on every run if its limit is a bare parameter. */
  protected override visitLimit(node: LimitNode): void {
    super.visitLimit(node);
    this.append(" + 0");
  }
}

/** One open SQLite file, with its statements prepared once. */
export class Connection {
  readonly #database: DatabaseSyncInstance;
  readonly #statements = new Map<string, Statement>();

  /** Told of each statement that `rows` or `insertRows` has run. */
  listener: { add(sql: string, parameters: readonly unknown[]): void } | undefined;

  constructor(file: string) {
    this.#database = new DatabaseSync(file);
  }

  get inTransaction(): boolean {
    return this.#database.isTransaction;
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  /** Commits if `work` succeeds, and else rolls back. */
  async transact<Result>(begin: string, work: () => Promise<Result>): Promise<Result> {
    this.exec(begin);
    try {
      const result = await work();
      this.exec("commit");
      return result;
    } finally {
      if (this.inTransaction) this.exec("rollback");
    }
  }

  rows<Row>(sql: string, parameters: readonly unknown[] = []): Row[] {
    const rows = this.#statement(sql).rows<Row>(parameters);
    this.listener?.add(sql, parameters);
    return rows;
  }

  /** The first column of the first row. */
  value<Value>(sql: string, parameters: readonly unknown[] = []): Value {
    return this.#statement(sql).lists(parameters)[0]?.[0] as Value;
  }

  /** Fetched as one JSON text, since the driver takes far longer to hand over each value by itself. */
  wholeTable<Row>(table: string, columns: readonly string[]): Row[] {
    const fields = columns.map((column) => `'${column}', "${column}"`).join(", ");
    return JSON.parse(this.value(`select json_group_array(json_object(${fields})) from "${table}"`));
  }

  insertRows(table: string, rows: readonly object[]): void {
    if (rows[0] === undefined) return;
    const columns = Object.keys(rows[0]);
    const sql = `insert into "${table}" ("${columns.join('", "')}") values (${columns.map(() => "?").join(", ")})`;
    const statement = this.#statement(sql);
    for (const row of rows as Record<string, unknown>[]) {
      const values = columns.map((column) => row[column]);
      statement.run(values);
      this.listener?.add(sql, values);
    }
  }

  /** Moves the write-ahead log into the file, and cuts it to nothing. Throws as busy while someone is reading it. */
  emptyLog(): void {
    if (this.value("pragma wal_checkpoint(truncate)") === 1)
      throw Object.assign(new Error("The log is in use."), { errcode: SQLITE_BUSY });
  }

  /** A query builder that runs in whatever transaction this connection has open. */
  queryBuilder<Tables>(): QueryCreator<Tables> {
    return queryBuilderOver(new Compiler(), new SqliteAdapter(), async ({ sql, parameters }) =>
      this.rows(sql, parameters),
    );
  }

  /** The driver cannot free statements on request, so the file itself is let go when they are collected. */
  close(): void {
    this.#statements.clear();
    this.#database.close();
  }

  #statement(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (statement === undefined) {
      if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
      statement = new Statement(this.#database.prepare(sql));
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** Prepares no statement, so the file is let go at once. */
export function execIn(file: string, sql: string): void {
  const connection = new Connection(file);
  try {
    connection.exec(sql);
  } finally {
    connection.close();
  }
}
