import { setTimeout as pause } from "node:timers/promises";
import { systemCode, YardmasterError } from "../../errors.js";
import { SECOND } from "../../input/time.js";
import { opening } from "./schema.js";
import { type Line, LOCK_TIMEOUT, type Server } from "./server.js";

/** Longer than a stalled reader lasts. */
const PATIENCE_MS = 30 * SECOND;
const OLDER_TRANSACTIONS = `select from pg_stat_activity
  where pid <> pg_backend_pid() and usesysid is not null
  and (age(backend_xid) > age($1::xid) or datname = current_database() and age(backend_xmin) > age($1::xid))`;

/** Rewrites the tables that held purged text. A rewrite keeps whatever an older transaction could still see, so it waits those out. */
export function scrub(server: Server, schema: string): Promise<void> {
  return server.persevere(async (line) => {
    const deadline = performance.now() + PATIENCE_MS;
    const [mark] = await line.script<{ id: string }>(["select pg_current_xact_id()::xid::text as id"]);
    while (performance.now() < deadline) {
      if ((await line.query(OLDER_TRANSACTIONS, [mark?.id])).rowCount !== 0) await pause(50);
      else if (await rewrite(line, schema)) return;
      else await pause(2 * SECOND);
    }
    throw new YardmasterError(
      "STORE_BUSY",
      `The text is purged, but a long transaction on ${server.address} keeps old copies of it in the server's files.`,
      "Purge it again when that has ended.",
    );
  });
}

/** Everyone queues behind the wait for these tables, so it is short. False if a reader outlasted it. */
async function rewrite(line: Line, schema: string): Promise<boolean> {
  try {
    await line.script([
      ...opening(schema, "write"),
      "set local lock_timeout = '1500ms'",
      // Unlike `vacuum full`, these run in a transaction, and so with its settings.
      "cluster journal using journal_pkey",
      "cluster documents using documents_pkey",
      "commit",
    ]);
    return true;
  } catch (error) {
    if (systemCode(error) !== LOCK_TIMEOUT) throw error;
    await line.query("rollback");
    return false;
  }
}
