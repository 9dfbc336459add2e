import type { StatementSyncInstance } from "@photostructure/sqlite";
import { withResultCode } from "./busy.js";

/** A prepared statement. It takes rows from the driver as lists, since the driver's own objects cost twice as much. */
export class Statement {
  readonly #prepared: StatementSyncInstance;
  #shape: { columns: string[]; blank: Record<string, unknown> } | undefined;

  constructor(prepared: StatementSyncInstance) {
    this.#prepared = prepared;
    prepared.setReturnArrays(true);
  }

  run(parameters: readonly unknown[]): void {
    this.#prepared.run(...parameters);
  }

  lists(parameters: readonly unknown[]): unknown[][] {
    try {
      return this.#prepared.all(...parameters);
    } catch (error) {
      throw withResultCode(error as Error);
    }
  }

  rows<Row>(parameters: readonly unknown[]): Row[] {
    return this.lists(parameters).map((values) => {
      const { columns, blank } = this.#shape ?? this.#learnShape();
      // Filling in a copy keeps a wide row in the layout that V8 reads quickest.
      const row = { ...blank };
      for (let at = 0; at < columns.length; at++) row[columns[at] as string] = values[at];
      return row as Row;
    });
  }

  #learnShape(): { columns: string[]; blank: Record<string, unknown> } {
    const columns = this.#prepared.columns().map(({ name }) => name);
    this.#shape = { columns, blank: Object.fromEntries(columns.map((column) => [column, null])) };
    return this.#shape;
  }
}
