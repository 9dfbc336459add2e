import type { Replay } from "../replay.js";
import type { Site } from "../site.js";
import { checkAnswers } from "./answers.js";
import { checkClaims } from "./claims.js";
import { checkHolds } from "./holds.js";
import { checkJournal } from "./journal.js";
import { leasesOf } from "./leases.js";
import { checkMarkdown } from "./markdown.js";
import { checkOrder } from "./order.js";
import { checkIntegrity, checkRecovery } from "./sqlite.js";
import type { Tally } from "./tally.js";

/** The invariants that need only the calls, the journal and the rows. */
export function checkHistory(replay: Replay): Tally[] {
  const leases = leasesOf(replay);
  return [
    ...checkAnswers(replay),
    ...checkClaims(replay, leases),
    ...checkHolds(replay, leases),
    ...checkOrder(replay),
    ...checkJournal(replay),
  ];
}

export async function checkAll(site: Site, replay: Replay): Promise<Tally[]> {
  const tallies = [...checkHistory(replay), checkMarkdown(site.memory, replay)];
  if (site.databaseUrl !== undefined) return tallies;
  return [...tallies, checkIntegrity(site.storeFile), await checkRecovery(site, replay)];
}
