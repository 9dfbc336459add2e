import { redactSecrets } from "../../secrets/redact.js";
import { sameValue } from "../../store/record-kind.js";
import type { Transaction } from "../../store/transaction.js";
import { TASK } from "../../tasks/records.js";
import type { CheckedBundle, ImportedTask } from "./check.js";
import { type Past, pastsOf } from "./pasts.js";

/** The id that a source's task has here, and its past if it came before. */
export interface Identity {
  id: string;
  past: Past | undefined;
}

/** Whether a value from a source is what was stored of it, where secrets were replaced. */
export function isStoredAs(given: unknown, stored: unknown): boolean {
  return sameValue(given, stored) || (typeof given === "string" && redactSecrets(given).text === stored);
}

/**
 * Tools that count their ids give different tasks the same one, so an id alone does not say that a task
 * came before. A namesake gets the first free id of `ID-2`, `ID-3` and so on, and is found there next time.
 */
export async function identify(
  tx: Transaction,
  { tasks, format }: CheckedBundle,
): Promise<Map<ImportedTask, Identity>> {
  const identities = new Map<ImportedTask, Identity>();
  const taken = new Set<string>();
  const offer = async (
    seekers: readonly ImportedTask[],
    ids: string[],
    acceptsFree: boolean,
  ): Promise<void> => {
    const pasts = await pastsOf(tx, TASK.name, [...new Set(ids)]);
    const isSame = recogniser(
      format,
      seekers.map((task, index) => [task, pasts.get(ids[index] as string)]),
    );
    seekers.forEach((task, index) => {
      const id = ids[index] as string;
      const past = pasts.get(id);
      if (taken.has(id) || !(past ? isSame(task, past) : acceptsFree)) return;
      taken.add(id);
      identities.set(task, { id, past });
    });
  };

  const moved = tasks.filter(({ formerId }) => formerId !== undefined);
  await offer(
    moved,
    moved.map(({ formerId }) => formerId as string),
    false,
  );
  // Counting the offers for each id lets any number of namesakes be placed in one round.
  const offers = new Map<string, number>();
  const nextId = ({ id }: ImportedTask): string => {
    const number = (offers.get(id) ?? 0) + 1;
    offers.set(id, number);
    return number === 1 ? id : `${id}-${number}`;
  };
  for (
    let rest = tasks.filter((task) => !identities.has(task));
    rest.length > 0;
    rest = rest.filter((task) => !identities.has(task))
  )
    await offer(rest, rest.map(nextId), true);
  return identities;
}

/** A task is known by its time of creation. One without is known if its graph is: half the titles still match. */
function recogniser(
  format: string,
  pairs: [ImportedTask, Past | undefined][],
): (task: ImportedTask, past: Past) => boolean {
  const hasTitle = (task: ImportedTask, past: Past | undefined): boolean =>
    isStoredAs(task.fields.title, past?.imported.title);
  const earlier = pairs.filter(([, past]) => past?.imported.createdBy === format);
  const isSameGraph = 2 * earlier.filter(([task, past]) => hasTitle(task, past)).length >= earlier.length;
  return (task, past) => {
    if (past.imported.createdBy !== format) return hasTitle(task, past);
    if (task.fields.createdAt === undefined) return isSameGraph;
    return task.fields.createdAt === past.imported.createdAt || hasTitle(task, past);
  };
}
