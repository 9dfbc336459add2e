import { rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { systemCode } from "../errors.js";
import { createPrivately, writingIn } from "../project/memory-folder.js";
import { retryWhileBusy } from "./sqlite/busy.js";
import { Connection } from "./sqlite/connection.js";
import { explainSqliteError, isDamage } from "./sqlite/errors.js";
import { firstJournalMode } from "./sqlite/journal-mode.js";
import { onceLetGo } from "./sqlite/let-go.js";
import { Turns } from "./turns.js";

export interface LocalSchema {
  /** A file of any other version is started afresh. */
  version: number;
  statements: readonly string[];
}

/** A SQLite file of this machine's that can be made again from the store, so damage to it costs only time. */
export class LocalDatabase {
  readonly #turns = new Turns();
  #connection: Connection | undefined;
  #inode: number | undefined;

  constructor(
    readonly file: string,
    private readonly schema: LocalSchema,
  ) {}

  /** `work` may run twice: again on an empty file, if this one proves damaged. */
  read<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    return this.#transact("begin", work);
  }

  /** The same, while no other process writes. */
  write<Result>(work: (connection: Connection) => Promise<Result>, patienceMs?: number): Promise<Result> {
    return this.#transact("begin immediate", work, patienceMs);
  }

  close(): Promise<void> {
    return this.#turns.take(async () => this.#disconnect());
  }

  #transact<Result>(
    begin: string,
    work: (connection: Connection) => Promise<Result>,
    patienceMs?: number,
  ): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      // A lock on a file that has been deleted keeps no one out.
      if (this.#inode !== this.#inodeOnDisk()) this.#disconnect();
      const connection = this.#connection ?? (await this.#connect());
      return connection.transact(begin, () => work(connection));
    };
    const patiently = (): Promise<Result> =>
      retryWhileBusy(this.file, () => this.#turns.take(attempt), patienceMs);
    return patiently()
      .catch(async (error: unknown) => {
        if (!isDamage(error)) throw error;
        // Until its trace is read, an error holds the statement that threw it, and so keeps the file open.
        void (error as Error).stack;
        await this.#turns.take(() => this.#discard());
        return patiently();
      })
      .catch((error: unknown) => {
        throw explainSqliteError(error, this.file);
      });
  }

  async #connect(): Promise<Connection> {
    writingIn(dirname(this.file), () => {
      try {
        createPrivately(this.file);
      } catch (error) {
        if (systemCode(error) !== "EEXIST") throw error;
      }
    });
    const connection = new Connection(this.file);
    const version = (): number => connection.value("pragma user_version");
    let isCurrent: boolean;
    try {
      // Unsynced, it still survives a killed process; only a power cut can damage it.
      connection.exec("pragma synchronous = off; pragma temp_store = memory; pragma secure_delete = on");
      if (version() === 0) {
        connection.exec(`${firstJournalMode(this.file)}; begin immediate`);
        if (version() === 0)
          connection.exec(
            `${this.schema.statements.join(";")}; pragma user_version = ${this.schema.version}`,
          );
        connection.exec("commit");
      }
      isCurrent = version() === this.schema.version;
    } catch (error) {
      if (connection.inTransaction) connection.exec("rollback");
      connection.close();
      throw error;
    }
    this.#connection = connection;
    this.#inode = this.#inodeOnDisk();
    if (isCurrent) return connection;
    await this.#discard();
    return this.#connect();
  }

  #inodeOnDisk(): number | undefined {
    return statSync(this.file, { throwIfNoEntry: false })?.ino;
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  #discard(): Promise<void> {
    this.#disconnect();
    return onceLetGo(this.file, () => {
      for (const suffix of ["-wal", "-shm", ""]) rmSync(this.file + suffix, { force: true });
    });
  }
}
