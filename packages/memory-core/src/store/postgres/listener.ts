import type pg from "pg";
import { escapeIdentifier, type Server } from "./server.js";

/** Hears of others' commits. It may miss some, as behind a transaction pooler, so waiters also poll. */
export class Listener {
  readonly #waiters = new Set<() => void>();
  #client: pg.Client | undefined;
  #listening: Promise<void> | undefined;

  constructor(
    private readonly server: Server,
    private readonly channel: string,
  ) {}

  /** Calls `wake` on each commit from when this resolves, making the connection again if it was lost. */
  async subscribe(wake: () => void): Promise<void> {
    this.#listening ??= this.#listen();
    await this.#listening;
    this.#waiters.add(wake);
  }

  unsubscribe(wake: () => void): void {
    this.#waiters.delete(wake);
  }

  async close(): Promise<void> {
    for (const wake of this.#waiters) wake();
    await this.#listening;
    await this.#client?.end().catch(() => {});
  }

  async #listen(): Promise<void> {
    const client = this.server.listener();
    const wakeAll = (): void => {
      for (const wake of this.#waiters) wake();
    };
    const drop = (): void => {
      if (this.#client !== client) return;
      this.#client = this.#listening = undefined;
      client.end().catch(() => {});
    };
    this.#client = client.on("notification", wakeAll).on("error", drop).on("end", drop);
    await client
      .connect()
      .then(() => client.query(`listen ${escapeIdentifier(this.channel)}`))
      .catch(drop);
  }
}
