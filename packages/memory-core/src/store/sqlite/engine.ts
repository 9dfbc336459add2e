import { statSync } from "node:fs";
import { type QueryCreator, type SqlBool, sql } from "kysely";
import { YardmasterError } from "../../errors.js";
import type { Engine, Reader, WaitLimits, Writer } from "../engine.js";
import { refuseNewerFormat } from "../format.js";
import type { Migration } from "../migrations.js";
import type { Tables } from "../tables.js";
import { Turns } from "../turns.js";
import { Backups, type Due } from "./backups/backups.js";
import type { LogEntry } from "./backups/change-log.js";
import { retryWhileBusy } from "./busy.js";
import type { Connection } from "./connection.js";
import { damagedStore, explainSqliteError } from "./errors.js";
import type { JournalMode } from "./journal-mode.js";
import { LogWatch } from "./log-watch.js";
import { removeMigrationBackups } from "./migrate.js";

export interface SqliteOptions {
  file: string;
  clock: () => number;
  migrations: readonly Migration[];
  journalMode?: JournalMode | undefined;
}

export class SqliteEngine implements Engine {
  readonly #connection: Connection;
  readonly #inode: number;
  readonly #options: SqliteOptions;
  readonly #backups: Backups;
  readonly #db: QueryCreator<Tables>;
  readonly #transactions = new Turns();
  // Writers queue apart, so that one who waits for another process holds up no read in this one.
  readonly #writers = new Turns();
  #closed = false;
  #dataVersion: number | undefined;

  constructor(connection: Connection, inode: number, options: SqliteOptions) {
    this.#connection = connection;
    this.#inode = inode;
    this.#backups = new Backups(options.file);
    this.#options = options;
    this.#db = connection.queryBuilder<Tables>();
  }

  get isReplaced(): boolean {
    return !this.#closed && statSync(this.#options.file, { throwIfNoEntry: false })?.ino !== this.#inode;
  }

  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    return this.#transact("begin", work);
  }

  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result> {
    const connection = this.#connection;
    const logged = async (reader: Reader): Promise<[Result, Due | undefined]> => {
      const head = this.#head();
      const recording = this.#backups.startRecording();
      connection.listener = recording;
      try {
        const result = await work({
          ...reader,
          head,
          insertRows: async (table, rows) => connection.insertRows(table, rows),
        });
        return [
          result,
          recording.statements?.length === 0 ? undefined : this.#log(head, recording.statements),
        ];
      } finally {
        connection.listener = undefined;
      }
    };
    return this.#writers.take(async () => {
      const [result, due] = await this.#transact("begin immediate", logged);
      if (due !== undefined) await this.#backups.copy(due);
      return result;
    });
  }

  async changedSince(revision: string, { timeoutMs, signal }: WaitLimits): Promise<void> {
    const deadline = this.#options.clock() + timeoutMs;
    const watch = new LogWatch(`${this.#options.file}-wal`, signal);
    for (let left = timeoutMs; left > 0; left = deadline - this.#options.clock()) {
      if (signal?.aborted || this.#closed || this.isReplaced || this.#hasMovedOn(revision)) break;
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
      await step(() => removeMigrationBackups(file));
      const due = await this.#transact("begin immediate", async () => this.#log(this.#head(), null));
      if (due !== undefined) await this.#backups.replaceAll(due);
    } catch (error) {
      throw explainSqliteError(error, file);
    }
  }

  async verify(): Promise<string> {
    const { file, migrations } = this.#options;
    const verdict = await this.read(async () => this.#connection.value<string>("pragma integrity_check(1)"));
    if (verdict !== "ok") throw damagedStore(file, verdict.replace(/\s+/g, " "));
    const due = await this.write(async () => this.#backups.overdue());
    if (due !== undefined) await this.#backups.catchUp(due);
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

  #head(): number {
    return this.#connection.value<number | null>("select max(seq) from journal") ?? 0;
  }

  #log(from: number, statements: LogEntry["statements"]): Due | undefined {
    const { file, migrations } = this.#options;
    const due = this.#backups.log({ statements, format: migrations.length, from, to: this.#head() });
    if (!this.isReplaced) return due;
    throw new YardmasterError(
      "OUTCOME_UNKNOWN",
      `The store ${file} was moved or replaced during this change, which may or may not be in the new one.`,
      "Look whether it is there, and repeat it if not.",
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
    const { file } = this.#options;
    const attempt = (): Promise<Result> => this.#connection.transact(begin, () => work(this.#reader()));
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
