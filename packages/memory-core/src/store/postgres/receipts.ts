import { escapeIdentifier, escapeLiteral, type Line } from "./server.js";

/** A client asks within seconds; one that was frozen for this many commits is told that the outcome is unknown. */
const RECEIPTS_KEPT = 100_000;

export const RECEIPTS_TABLE = "create table commits (revision bigint primary key, token text not null)";

/** Each commit leaves one, by which a client that never got its answer finds out what happened. */
export interface Receipt {
  revision: number;
  token: string;
}

/** The statements that end a transaction which changed something, and tell the waiters. */
export function issuing({ revision, token }: Receipt, schema: string): string[] {
  return [
    `insert into commits values (${revision}, ${escapeLiteral(token)})`,
    `delete from commits where revision = ${revision - RECEIPTS_KEPT}`,
    `notify ${escapeIdentifier(schema)}`,
  ];
}

/** Only sure while holding the turn to write, as the earlier transaction has then ended one way or the other. */
export async function outcomeOf(
  line: Line,
  receipt: Receipt,
  newest: number,
): Promise<"stored" | "lost" | "unknown"> {
  if (newest - receipt.revision >= RECEIPTS_KEPT) return "unknown";
  const { rows } = await line.query("select token from commits where revision = $1", [receipt.revision]);
  return rows[0]?.token === receipt.token ? "stored" : "lost";
}
