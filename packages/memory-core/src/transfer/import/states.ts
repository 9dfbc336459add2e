import { STATE } from "../../share/records.js";
import { findState } from "../../share/states.js";
import { historyOf } from "../../store/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { CheckedBundle } from "./check.js";
import { REASONS, type Tally } from "./tally.js";
import { isStoredAs } from "./task-identity.js";

/** A state's versions are its writes, so an import is a write in the name of the tool that it came from. */
const WRITE = "write";

export async function importStates(
  tx: Transaction,
  { states, format }: CheckedBundle,
  tally: Tally,
): Promise<void> {
  for (const state of states) {
    const { agent, content, updatedAt = tx.now } = state;
    await tx.flush();
    const history = await historyOf(tx, STATE.name, agent);
    const stored = await findState(tx, agent);
    const fields = { version: history.length + 1, archived: 0, updatedAt, updatedBy: format, content };
    const isTouched = history.some(
      ({ action, after }) => action !== WRITE || (after?.updatedBy ?? format) !== format,
    );

    if (history.some(({ after }) => isStoredAs(content, after?.content))) tally.known();
    else if (isTouched)
      tally.leaveOut("record", `state of ${agent}`, stored ? REASONS.touched : REASONS.removed, state);
    else if (stored === undefined) {
      await tx.insert(STATE, WRITE, { agent, bytes: 0, ...fields });
      tally.count("added", "states");
    } else if (updatedAt < stored.updatedAt)
      tally.leaveOut("record", `state of ${agent}`, REASONS.older, state);
    else {
      await tx.update(STATE, WRITE, stored, fields);
      tally.count("changed", "states");
    }
  }
}
