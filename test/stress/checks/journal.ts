import { isDeepStrictEqual } from "node:util";
import type { Fields } from "../record.js";
import { applied, type Replay } from "../replay.js";
import { Tally } from "./tally.js";

export const LEASE_TIMES = ["leaseExpiresAt", "readyAt"];
/** Columns that follow from the others, and that the journal leaves out. */
const DERIVED = ["waitsOnDependency", "waitsOnChild", "hiddenUntil", "met", "base", "bytes"];
const UNJOURNALLED = [...LEASE_TIMES, ...DERIVED];

export function checkJournal({ steps, histories, rows }: Replay): Tally[] {
  const unbroken = new Tally("each journal entry follows from the last");
  const same = new Tally("the journal replays to the same rows");

  for (const [index, { seq, at, before, was, became }] of steps.entries()) {
    const last = steps[index - 1] ?? { seq: 0, at };
    const undone = before === null ? undefined : applied(became, before);
    const wrong = differences(was, undone, UNJOURNALLED);
    unbroken.expect(
      seq === last.seq + 1 && at >= last.at && wrong.length === 0,
      () => `entry ${seq} at ${at} comes after ${last.seq} at ${last.at}, and disagrees on [${wrong}]`,
    );
  }
  for (const key of new Set([...histories.keys(), ...rows.keys()])) {
    const wrong = differences(histories.get(key)?.at(-1)?.became, rows.get(key), UNJOURNALLED);
    same.expect(wrong.length === 0, () => `${key} differs in [${wrong}]`);
  }
  return [unbroken, same];
}

/** The names of the fields in which two records differ. */
export function differences(one: Fields | undefined, other: Fields | undefined, ignored: string[]): string[] {
  return Object.keys({ ...one, ...other }).filter(
    (field) => !ignored.includes(field) && !isDeepStrictEqual(one?.[field], other?.[field]),
  );
}
