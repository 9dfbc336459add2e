import { statSync } from "node:fs";
import { type QueryCreator, type SqlBool, sql } from "kysely";
import { hasEntry } from "../../project/memory-folder.js";
import type { Engine, Reader, WaitLimits, Writer } from "../engine.js";
import { refuseNewerFormat } from "../format.js";
import type { Migration } from "../migrations.js";
import type { Tables } from "../tables.js";
import { Turns } from "../turns.js";
import { retryWhileBusy } from "./busy.js";
import { Connection } from "./connection.js";
import { damagedStore, explainSqliteError } from "./errors.js";
import { type JournalMode, settleJournalMode } from "./journal-mode.js";
import { LogWatch } from "./log-watch.js";
import { migrate, replaceBackups } from "./migrate.js";

const SMALLEST_DATABASE_BYTES = 512;

export interface SqliteOptions {
  file: string;
  clock: () => number;
  migrations: readonly Migration[];
  journalMode?: JournalMode | undefined;
}

/** Opens the store, first making it or bringing it to the newest format if need be. */
export async function openSqlite(options: SqliteOptions): Promise<Engine> {
  let connection: Connection | undefined;
  try {
    await ensureStore(options);
    const opened = new Connection(options.file);
    connection = opened;
    await retryWhileBusy(`the store ${options.file}`, async () => {
      // On macOS only a full sync reaches the disk.
      opened.exec("pragma synchronous = full; pragma fullfsync = on; pragma temp_store = memory");
      await migrate(opened, options.file, options.migrations);
      settleJournalMode(opened, options.file, options.journalMode);
    });
    return new SqliteEngine(opened, options);
  } catch (error) {
    connection?.close();
    throw explainSqliteError(error, options.file);
  }
}

async function ensureStore({ file, migrations }: SqliteOptions): Promise<void> {
  if (!hasEntry(file)) return (await import("./create.js")).createStore(file, migrations);
  // Checked before SQLite sees it, which would start it afresh and delete its log.
  const found = statSync(file, { throwIfNoEntry: false });
  if (found === undefined) throw damagedStore(file, "it is a link to a file that is not there");
  if (found.size < SMALLEST_DATABASE_BYTES) throw damagedStore(file, "it is empty or cut short");
}

class SqliteEngine implements Engine {
  readonly #connection: Connection;
  readonly #options: SqliteOptions;
  readonly #db: QueryCreator<Tables>;
  readonly #transactions = new Turns();
  // Writers queue apart, so that one who waits for another process holds up no read in this one.
  readonly #writers = new Turns();
  #closed = false;
  #dataVersion: number | undefined;

  constructor(connection: Connection, options: SqliteOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#db = connection.queryBuilder<Tables>();
  }

  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    return this.#transact("begin", work);
  }

  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result> {
    const connection = this.#connection;
    return this.#writers.take(() =>
      this.#transact("begin immediate", (reader) =>
        work({
          ...reader,
          head: connection.value<number | null>("select max(seq) from journal") ?? 0,
          insertRows: async (table, rows) => connection.insertRows(table, rows),
        }),
      ),
    );
  }

  async changedSince(revision: string, { timeoutMs, signal }: WaitLimits): Promise<void> {
    const deadline = this.#options.clock() + timeoutMs;
    const watch = new LogWatch(`${this.#options.file}-wal`, signal);
    for (let left = timeoutMs; left > 0; left = deadline - this.#options.clock()) {
      if (signal?.aborted || this.#closed || this.#hasMovedOn(revision)) break;
      await watch.pause(left);
    }
    watch.close();
  }

  async scrub(): Promise<void> {
    const { file } = this.#options;
    const step = (work: () => void): Promise<void> =>
      retryWhileBusy(`the store ${file}`, () => this.#transactions.take(async () => work()));
    try {
      await step(() => this.#connection.exec("vacuum"));
      await step(() => this.#connection.emptyLog());
      await step(() => replaceBackups(file));
    } catch (error) {
      throw explainSqliteError(error, file);
    }
  }

  async verify(): Promise<string> {
    const { file, migrations } = this.#options;
    const verdict = await this.read(async () => this.#connection.value<string>("pragma integrity_check(1)"));
    if (verdict !== "ok") throw damagedStore(file, verdict.replace(/\s+/g, " "));
    await this.write(async () => {});
    return `${file} is sound (format ${migrations.length}, SQLite ${this.#connection.value("select sqlite_version()")})`;
  }

  close(): Promise<void> {
    return this.#writers.take(() =>
      this.#transactions.take(async () => {
        if (!this.#closed) this.#connection.close();
        this.#closed = true;
      }),
    );
  }

  /** The data version moves with other connections' commits, the change count with this one's. */
  #revision(): string {
    const { file, migrations } = this.#options;
    const dataVersion = this.#connection.value<number>("pragma data_version");
    // A newer release may migrate the store while a long-lived process has it open.
    if (dataVersion !== this.#dataVersion)
      refuseNewerFormat(file, this.#connection.value("pragma user_version"), migrations.length);
    this.#dataVersion = dataVersion;
    return `${dataVersion}.${this.#connection.value("select total_changes()")}`;
  }

  #hasMovedOn(revision: string): boolean {
    try {
      return this.#revision() !== revision;
    } catch {
      // The waiter's next transaction retries, or reports the cause.
      return true;
    }
  }

  async #transact<Result>(begin: string, work: (reader: Reader) => Promise<Result>): Promise<Result> {
    const connection = this.#connection;
    const { file } = this.#options;
    const attempt = async (): Promise<Result> => {
      connection.exec(begin);
      try {
        const result = await work(this.#reader());
        connection.exec("commit");
        return result;
      } finally {
        if (connection.inTransaction) connection.exec("rollback");
      }
    };
    try {
      return await retryWhileBusy(`the store ${file}`, () => this.#transactions.take(attempt));
    } catch (error) {
      throw explainSqliteError(error, file);
    }
  }

  #reader(): Reader {
    return {
      db: this.#db,
      now: this.#options.clock(),
      revision: this.#revision(),
      valueSet: (values) => sql<string>`(select value from json_each(${JSON.stringify(values)}))`,
      // The text search passes over most rows without parsing them.
      listHas: (column, member) => sql<SqlBool>`(instr(${sql.ref(column)}, ${JSON.stringify(member)}) > 0
        and exists (select 1 from json_each(${sql.ref(column)}) where value = ${member}))`,
      wholeTable: async (table, columns) => this.#connection.wholeTable(table, columns),
    };
  }
}
