import { answerTo } from "../record.js";
import { groupBy, type Replay, type Step } from "../replay.js";
import { keyOf } from "../store.js";

/** From one time, up to but not including another. */
export interface Span {
  from: number;
  until: number;
}

/** When one grant is known to have been live, had nothing ended it. */
export interface Lease {
  grant: Step;
  spans: Span[];
  /** The latest end that its holder was told. */
  promised: number;
  /** The end that the store had for it last. */
  kept: number;
}

export function isGrant({ kind, was, became }: Step): boolean {
  return kind === "task" && typeof became?.token === "string" && became.token !== was?.token;
}

/**
 * Every grant's lease, by its token. The journal leaves renewals out, so they are taken from the answers and from
 * the lease's last stored end. No call changes a lease's length, so each end also tells when it was renewed.
 */
export function leasesOf({ steps, calls, rows }: Replay): Map<unknown, Lease> {
  const grants = steps.filter(isGrant);
  const grantsTo = groupBy(grants, ({ agent, record }) => `${agent} ${record}`);
  const told = groupBy(
    calls.filter((call) => answerTo(call)?.leaseExpiresAt),
    (call) =>
      grantsTo.get(`${call.agent} ${answerTo(call)?.id}`)?.findLast(({ at }) => at <= call.endedAt + 1),
  );
  const endings = new Map(
    steps
      .filter(({ kind, before }) => kind === "task" && before?.token)
      .map(({ before }) => [before?.token, before]),
  );

  return new Map(
    grants.map((grant): [unknown, Lease] => {
      const { token, leaseMs } = grant.became as { token: string; leaseMs: number };
      const kept = Number((endings.get(token) ?? rows.get(keyOf("task", grant.record)))?.leaseExpiresAt);
      const renewals = (told.get(grant) ?? []).map((call) =>
        Date.parse(String(answerTo(call)?.leaseExpiresAt)),
      );
      const ends = [grant.at + leaseMs, ...renewals];
      const spans = [...new Set([...ends, kept])].map((until) => ({ from: until - leaseMs, until }));
      return [token, { grant, spans, promised: Math.max(...ends), kept }];
    }),
  );
}
