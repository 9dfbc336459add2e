import { setTimeout as pause } from "node:timers/promises";
import { systemCode, YardmasterError } from "../../errors.js";
import { SECOND } from "../../input/time.js";
import type { Engine, Reader, WaitLimits, Writer } from "../engine.js";

import { randomWord } from "../ids.js";
import type { Migration } from "../migrations.js";
import { Turns } from "../turns.js";
import { Exchange, OPENING_QUERY, type Opened } from "./exchange.js";
import { Listener } from "./listener.js";
import { issuing, outcomeOf, type Receipt } from "./receipts.js";
import { type Mode, migrate, opening } from "./schema.js";
import { scrub } from "./scrub.js";
import { isConnectionTrouble, type Line, Server } from "./server.js";

const POLL_MS = 2 * SECOND;
const UNDEFINED_TABLE = "42P01";

export interface PostgresOptions {
  url: string;
  schema: string;
  migrations: readonly Migration[];
  /** In place of the server's. */
  clock: (() => number) | undefined;
  /** Called before the schema is made, and may refuse that. */
  beforeCreating(): Promise<void>;
}

export class PostgresEngine implements Engine {
  readonly isReplaced = false;
  readonly #server: Server;
  readonly #listener: Listener;
  readonly #writers = new Turns();
  readonly #name: string;
  #closing: Promise<void> | undefined;

  constructor(private readonly options: PostgresOptions) {
    this.#server = new Server(options.url);
    this.#listener = new Listener(this.#server, options.schema);
    this.#name = `${options.schema} on ${this.#server.address}`;
  }

  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    return this.#server.persevere(async (line) => {
      const result = await work(new Exchange(line).writer(await this.#begin(line, "read")));
      await line.query("commit");
      return result;
    });
  }

  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result> {
    let unanswered: { receipt: Receipt; result: Result } | undefined;
    const attempt = async (line: Line): Promise<Result> => {
      const opened = await this.#begin(line, "write");
      if (unanswered !== undefined) {
        const outcome = await outcomeOf(line, unanswered.receipt, opened.revision);
        if (outcome === "unknown") throw this.#unknownOutcome();
        if (outcome === "stored") {
          await line.query("rollback");
          return unanswered.result;
        }
        unanswered = undefined;
      }
      const exchange = new Exchange(line);
      const result = await work(exchange.writer(opened));
      const receipt = { revision: opened.revision + 1, token: randomWord(12) };
      try {
        await exchange.send(...(exchange.isDirty ? issuing(receipt, this.options.schema) : []), "commit");
      } catch (error) {
        if (exchange.isDirty && isConnectionTrouble(error)) unanswered = { receipt, result };
        throw error;
      }
      return result;
    };
    return this.#writers.take(() =>
      this.#server.persevere(attempt).catch((error: unknown) => {
        throw unanswered === undefined ? error : this.#unknownOutcome();
      }),
    );
  }

  async changedSince(revision: string, { timeoutMs, signal }: WaitLimits): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    const heard = new AbortController();
    const wake = (): void => heard.abort();
    const isOver = (): boolean =>
      heard.signal.aborted || signal?.aborted === true || this.#closing !== undefined;
    signal?.addEventListener("abort", wake);
    try {
      for (let left = timeoutMs; left > 0 && !isOver(); left = deadline - performance.now()) {
        await this.#listener.subscribe(wake);
        if (isOver() || (await this.read(async (reader) => reader.revision)) !== revision) return;
        await pause(Math.min(left, POLL_MS), undefined, { signal: heard.signal }).catch(() => {});
      }
    } finally {
      signal?.removeEventListener("abort", wake);
      this.#listener.unsubscribe(wake);
    }
  }

  scrub(): Promise<void> {
    return scrub(this.#server, this.options.schema);
  }

  async verify(): Promise<string> {
    await this.write(async () => {});
    const { rows } = await this.#server.persevere((line) => line.query("show server_version"));
    return `${this.#name} takes writes (format ${this.options.migrations.length}, PostgreSQL ${rows[0].server_version})`;
  }

  close(): Promise<void> {
    this.#closing ??= this.#writers.take(async () => {
      await this.#listener.close();
      await this.#server.close();
    });
    return this.#closing;
  }

  async #begin(line: Line, mode: Mode): Promise<Opened> {
    const { schema, migrations, clock, beforeCreating } = this.options;
    const open = async (): Promise<Opened> =>
      (await line.script([...opening(schema, mode), OPENING_QUERY]))[0] as Opened;
    let opened = await open().catch((error: unknown) => {
      if (systemCode(error) === UNDEFINED_TABLE) return undefined;
      throw error;
    });
    if (opened?.format !== migrations.length) {
      await line.query("rollback");
      if (opened === undefined) await beforeCreating();
      await migrate(line, schema, this.#name, migrations);
      opened = await open();
    }
    return { ...opened, now: clock?.() ?? opened.now };
  }

  #unknownOutcome(): YardmasterError {
    return new YardmasterError(
      "OUTCOME_UNKNOWN",
      `The connection to ${this.#server.address} was lost during the commit, so it is unknown whether the change was stored.`,
      "When the server is back, look before you repeat the command.",
    );
  }
}
