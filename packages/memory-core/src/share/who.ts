import { type Limited, type Listing, listingOf, rowLimit } from "../input/listing.js";
import { HOUR, isoTime } from "../input/time.js";
import { liveHolds, viewHold } from "../reservations/holds.js";
import type { Reader } from "../store/engine.js";
import { workspacePaths } from "../store/workspaces.js";
import type { ActiveAgent } from "./types.js";

const ACTIVE_FOR_MS = HOUR;

/** Whoever holds a live claim or reservation, or has written in the last hour; the latest seen first. */
export async function activeAgents(
  reader: Reader,
  options: Limited & { all?: boolean },
): Promise<Listing<ActiveAgent>> {
  const { db, now } = reader;
  const paths = await workspacePaths(reader);
  const agents = new Map<string, ActiveAgent>();
  const agentNamed = (id: string, workspace: string | null): ActiveAgent => {
    const agent = agents.get(id) ?? {
      id,
      workspace: paths.get(workspace ?? "") ?? null,
      lastSeenAt: null,
      claims: [],
      files: [],
      unread: 0,
    };
    agents.set(id, agent);
    return agent;
  };

  const claims = await db
    .selectFrom("tasks")
    .select(["id", "title", "holder", "claimedIn", "leaseExpiresAt"])
    .where("status", "=", "claimed")
    .where("leaseExpiresAt", ">", now)
    .orderBy("ordinal")
    .$narrowType<{ holder: string; leaseExpiresAt: number }>()
    .execute();
  for (const { id, title, holder, claimedIn, leaseExpiresAt } of claims) {
    agentNamed(holder, claimedIn).claims.push({ id, title, leaseExpiresAt: isoTime(leaseExpiresAt) });
  }
  for (const hold of await liveHolds(reader))
    agentNamed(hold.agent, hold.workspace).files.push(viewHold(hold));

  const seen = await db
    .selectFrom("agents")
    .selectAll()
    .where((eb) =>
      eb.or([
        eb("lastSeenAt", ">", options.all ? 0 : now - ACTIVE_FOR_MS),
        eb("name", "in", reader.valueSet([...agents.keys()])),
      ]),
    )
    .orderBy("name")
    .execute();
  for (const { name, workspace, lastSeenAt } of seen)
    agentNamed(name, workspace).lastSeenAt = isoTime(lastSeenAt);

  const unread = await db
    .selectFrom("messages")
    .select((eb) => ["recipient", eb.fn.countAll().as("total")])
    .where("pending", "=", 1)
    .where("recipient", "in", reader.valueSet([...agents.keys()]))
    .groupBy("recipient")
    .execute();
  for (const { recipient, total } of unread) agentNamed(recipient, null).unread = Number(total);

  const items = [...agents.values()].sort(
    (a, b) => Date.parse(b.lastSeenAt ?? "9999") - Date.parse(a.lastSeenAt ?? "9999"),
  );
  return listingOf(items, rowLimit(options));
}
