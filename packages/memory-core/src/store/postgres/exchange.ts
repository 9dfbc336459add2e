import { type CompiledQuery, PostgresAdapter, PostgresQueryCompiler, type SqlBool, sql } from "kysely";
import type { Writer } from "../engine.js";
import { queryBuilderOver } from "../query-builder.js";
import type { Tables } from "../tables.js";
import { escapeIdentifier, escapeLiteral, type Line } from "./server.js";

/** What the round trip that opens a transaction brings back. */
export interface Opened {
  format: number;
  revision: number;
  head: number;
  now: number;
}

export const OPENING_QUERY = `select format,
  (select coalesce(max(revision), 0) from commits) as revision,
  (select coalesce(max(seq), 0) from journal) as head,
  floor(extract(epoch from clock_timestamp()) * 1000)::bigint as now from store`;

const MOST_HELD_ROWS = 500;

/** The statements of one transaction. Inserts travel with the commit where they can, which saves a round trip. */
export class Exchange {
  /** Whether anything was changed. */
  isDirty = false;
  #held: string[] = [];

  constructor(private readonly line: Line) {}

  writer({ revision, head, now }: Opened): Writer {
    return {
      db: queryBuilderOver<Tables>(new PostgresQueryCompiler(), new PostgresAdapter(), (query) =>
        this.#rowsOf(query),
      ),
      now,
      head,
      revision: String(revision),
      valueSet: (values) => sql<string>`(select unnest(${[...values]}::text[]))`,
      // Compared as written: jsonb would refuse the whole query over one row with half a surrogate pair.
      listHas: (column, member) => {
        const written = JSON.stringify(member);
        return sql<SqlBool>`(strpos(${sql.ref(column)}, ${written}) > 0
          and exists (select from json_array_elements(${sql.ref(column)}::json) where value::text = ${written}))`;
      },
      wholeTable: async (table, columns) => {
        const query = `select ${columns.map(escapeIdentifier).join(", ")} from ${escapeIdentifier(table)}`;
        await this.send();
        return (await this.line.query(query)).rows;
      },
      insertRows: (table, rows) => this.#insert(table, rows),
    };
  }

  /** Sends what is held, and then these. */
  async send(...statements: string[]): Promise<void> {
    const all = [...this.#held.splice(0), ...statements];
    if (all.length > 0) await this.line.script(all);
  }

  async #rowsOf({ sql: text, parameters }: CompiledQuery): Promise<unknown[]> {
    await this.send();
    const { rows, command, rowCount } = await this.line.query(text, parameters);
    this.isDirty ||= command !== "SELECT" && (rowCount ?? 0) > 0;
    return rows;
  }

  async #insert(table: string, rows: readonly object[]): Promise<void> {
    if (rows.length === 0) return;
    this.isDirty = true;
    const name = escapeIdentifier(table);
    const json = JSON.stringify(rows, (_, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    const insert = (source: string): string =>
      `insert into ${name} select * from json_populate_recordset(null::${name}, ${source})`;
    if (rows.length <= MOST_HELD_ROWS && json.length < 2 ** 16) this.#held.push(insert(escapeLiteral(json)));
    else await this.send().then(() => this.line.query(insert("$1"), [json]));
  }
}
