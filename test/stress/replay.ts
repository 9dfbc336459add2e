import type { Call, Fields } from "./record.js";
import { type Entry, keyOf, type Store } from "./store.js";

/** A journal entry, with the whole record on either side of it. */
export interface Step extends Entry {
  was: Fields | undefined;
  became: Fields | undefined;
  /** The call that wrote it. */
  call: Call | undefined;
}

/** What callers were told, and what the store holds. */
export interface Evidence extends Store {
  calls: Call[];
}

export interface Replay extends Evidence {
  steps: Step[];
  /** Each record's steps, by `keyOf`. */
  histories: Map<string, Step[]>;
}

export function replay(evidence: Evidence): Replay {
  const callsBy = groupBy(evidence.calls, ({ agent }) => agent);
  const reached = new Map<string, number>();
  const callAt = ({ agent, at }: Entry): Call | undefined => {
    const calls = callsBy.get(agent) ?? [];
    let index = reached.get(agent) ?? -1;
    while ((calls[index + 1]?.sentAt ?? Infinity) <= at) index++;
    reached.set(agent, index);
    return at <= (calls[index]?.endedAt ?? 0) + 1 ? calls[index] : undefined;
  };

  const state = new Map<string, Fields | undefined>();
  const steps = evidence.journal.map((entry): Step => {
    const key = keyOf(entry.kind, entry.record);
    const was = state.get(key);
    const became = entry.after === null ? undefined : applied(was, entry.after);
    state.set(key, became);
    return { ...entry, was, became, call: callAt(entry) };
  });
  return { ...evidence, steps, histories: groupBy(steps, ({ kind, record }) => keyOf(kind, record)) };
}

/** A record with one side of an entry applied. A text that only grew is journalled as a splice. */
export function applied(row: Fields | undefined, changes: Fields): Fields {
  const next = { ...row, ...changes };
  for (const field of ["body", "archive"]) {
    if (typeof changes[field] !== "object") continue;
    const {
      at,
      insert = "",
      remove = 0,
    } = changes[field] as { at: number; insert?: string; remove?: number };
    const text = String(row?.[field]);
    next[field] = text.slice(0, at) + insert + text.slice(at + remove);
  }
  return next;
}

/** Each state that a record was in, from when and until when. */
export function statesOf(history: readonly Step[]): { row: Fields; from: number; until: number }[] {
  return history.flatMap(({ became, at }, index) =>
    became ? [{ row: became, from: at, until: history[index + 1]?.at ?? Infinity }] : [],
  );
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyFor(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}
