import { describeCall } from "../record.js";
import type { Replay } from "../replay.js";
import { isGrant, type Lease } from "./leases.js";
import { Tally } from "./tally.js";

export function checkClaims({ steps }: Replay, leases: Map<unknown, Lease>): Tally[] {
  const single = new Tally("a task has one live claim at a time");
  const guarded = new Tally("a claimed task is changed only by its holder");
  const current = new Tally("an old token changes nothing");
  const renewed = new Tally("a lease lasts as long as its holder was told");

  for (const step of steps) {
    const { kind, seq, at, agent, record, was, call } = step;
    if (kind !== "task" || was === undefined) continue;
    const story = (): string =>
      `entry ${seq}, by ${call ? describeCall(call) : agent}, found ${record} ${was.status} (${was.holder})`;
    if (isGrant(step)) {
      const hasLapsed = leases.get(was.token)?.spans.every(({ until }) => until <= at) === true;
      single.expect(was.status === "open" || (was.status === "claimed" && hasLapsed), story);
    } else if (was.status === "claimed" && !call?.words.includes("--force")) {
      guarded.expect(agent === was.holder, story);
    }
    if (call?.token !== undefined) current.expect(call.token === was.token, story);
  }
  for (const { grant, promised, kept } of leases.values())
    renewed.expect(
      kept >= promised,
      () => `the grant in entry ${grant.seq} was good until ${promised}, not ${kept}`,
    );
  return [single, guarded, current, renewed];
}
