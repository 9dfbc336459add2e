import type { SelectQueryBuilder } from "kysely";
import type { Tables } from "./tables.js";

/** How many rows a query that selects nothing yet would give. */
export async function countRows<Table extends keyof Tables>(
  query: SelectQueryBuilder<Tables, Table, object>,
): Promise<number> {
  const row = await query.select((eb) => eb.fn.countAll().as("total")).executeTakeFirstOrThrow();
  return Number((row as { total: unknown }).total);
}
