import { FILES_OF } from "../files.js";
import { groupBy, type Replay, statesOf } from "../replay.js";
import { keyOf } from "../store.js";
import type { Lease, Span } from "./leases.js";
import { Tally } from "./tally.js";

interface Hold extends Span {
  glob: string;
  agent: unknown;
  /** The claim that it belongs to, or null. */
  token: unknown;
}

/** Lays every hold on each file along the time line, and compares those that meet. */
export function checkHolds(replay: Replay, leases: Map<unknown, Lease>): Tally[] {
  const tally = new Tally("live reservations do not overlap");
  const onFiles = holdsOf(replay, leases)
    .filter(({ from, until }) => from < until)
    .sort((one, other) => one.from - other.from)
    .flatMap((hold) => filesOf(hold.glob).map((file) => ({ file, hold })));
  for (const [file, holds] of groupBy(onFiles, ({ file }) => file)) {
    let live: Hold[] = [];
    for (const { hold } of holds) {
      live = live.filter(({ until }) => until > hold.from);
      const rival = live.find((other) => !mayShare(hold, other));
      tally.expect(
        rival === undefined,
        () => `${file} is in ${JSON.stringify(rival)} and ${JSON.stringify(hold)}`,
      );
      live.push(hold);
    }
  }
  return [tally];
}

function filesOf(glob: string): string[] {
  const files = FILES_OF.get(glob);
  if (files === undefined) throw new Error(`The store holds ${glob}, which no agent asked for.`);
  return files;
}

/** An agent's own holds may overlap, but for those of two different claims. */
function mayShare(one: Hold, other: Hold): boolean {
  return (
    one.agent === other.agent && (one.token === null || other.token === null || one.token === other.token)
  );
}

function holdsOf({ histories }: Replay, leases: Map<unknown, Lease>): Hold[] {
  const whileClaimed = (task: unknown, token: unknown): Span[] =>
    statesOf(histories.get(keyOf("task", task)) ?? [])
      .filter(({ row }) => row.status === "claimed" && row.token === token)
      .flatMap((state) => within(state, leases.get(token)?.spans ?? []));

  return [...histories.values()].flatMap((history) =>
    statesOf(history).flatMap(({ row, ...state }): Hold[] => {
      const { token } = row;
      if (history[0]?.kind === "task" && row.status === "claimed") {
        return within(state, leases.get(token)?.spans ?? []).flatMap((span) =>
          (row.files as string[]).map((glob) => ({ ...span, glob, agent: row.holder, token })),
        );
      }
      if (history[0]?.kind !== "reservation") return [];
      const spans =
        token === null ? [{ from: state.from, until: Number(row.expiresAt) }] : whileClaimed(row.task, token);
      return within(state, spans).map((span) => ({
        ...span,
        glob: String(row.glob),
        agent: row.agent,
        token,
      }));
    }),
  );
}

function within(limits: Span, spans: readonly Span[]): Span[] {
  return spans.map(({ from, until }) => ({
    from: Math.max(from, limits.from),
    until: Math.min(until, limits.until),
  }));
}
