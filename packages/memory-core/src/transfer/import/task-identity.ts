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

/** A task that is here under an id which a source's task would have been given. */
interface Namesake {
  task: ImportedTask;
  id: string;
  past: Past;
}

function numbered(id: string, number: number): string {
  return number === 1 ? id : `${id}-${number}`;
}

/**
 * Tools that count their ids give different tasks the same one, so an id alone does not say that a task
 * came before. A namesake gets the first free id of `ID-2`, `ID-3` and so on, and is found there next time.
 * @param fields those that each past is to hold
 */
export async function identify(
  tx: Transaction,
  { tasks, format }: CheckedBundle,
  fields: readonly string[],
): Promise<Map<ImportedTask, Identity>> {
  const identities = new Map<ImportedTask, Identity>();
  const taken = new Set<string>();
  const assign = (task: ImportedTask, id: string, past?: Past): void => {
    if (taken.has(id) || identities.has(task)) return;
    taken.add(id);
    identities.set(task, { id, past });
  };
  const unplaced = (some: readonly ImportedTask[]): ImportedTask[] =>
    some.filter((task) => !identities.has(task));
  const namesakes: Namesake[] = [];
  /** Places the tasks that are plainly here under these ids, and returns all whose id is in use. */
  const seek = async (
    seekers: readonly ImportedTask[],
    idOf: (task: ImportedTask) => string,
  ): Promise<ImportedTask[]> => {
    const pasts = await pastsOf(tx, TASK.name, [...new Set(seekers.map(idOf))], fields);
    return seekers.filter((task) => {
      const id = idOf(task);
      const past = pasts.get(id);
      if (past !== undefined && isPlainly(task, past, format)) assign(task, id, past);
      if (past?.imported.createdBy === format) namesakes.push({ task, id, past });
      return past !== undefined;
    });
  };

  const inUse = new Set(await seek(tasks, ({ id }) => id));
  await seek(
    unplaced(tasks).filter(({ formerId }) => formerId),
    ({ formerId = "" }) => formerId,
  );
  for (let rest = unplaced([...inUse]), number = 2; rest.length > 0; number++)
    rest = unplaced(await seek(rest, ({ id }) => numbered(id, number)));
  for (const { task, id, past } of retitled(namesakes, taken)) assign(task, id, past);
  for (const task of tasks) if (!inUse.has(task)) assign(task, task.id);

  const lastNumbers = new Map<string, number>();
  for (let rest = unplaced(tasks); rest.length > 0; rest = unplaced(rest)) {
    const offers = new Map<string, ImportedTask>();
    for (const task of rest) {
      const number = (lastNumbers.get(task.id) ?? 1) + 1;
      lastNumbers.set(task.id, number);
      offers.set(numbered(task.id, number), task);
    }
    const pasts = await pastsOf(tx, TASK.name, [...offers.keys()]);
    for (const [id, task] of offers) if (!pasts.has(id)) assign(task, id);
  }
  return identities;
}

/** Times of creation are compared only within one tool. */
function isPlainly({ fields }: ImportedTask, { imported }: Past, format: string): boolean {
  return (
    isStoredAs(fields.title, imported.title) ||
    (imported.createdBy === format && fields.createdAt === imported.createdAt)
  );
}

/** A task with no time of creation has only changed its title if half of those that arrived with it are recognised. */
function retitled(namesakes: readonly Namesake[], recognised: ReadonlySet<string>): Namesake[] {
  const votes = new Map<number, number>();
  for (const { id, past } of namesakes)
    votes.set(past.arrivedIn, (votes.get(past.arrivedIn) ?? 0) + (recognised.has(id) ? 1 : -1));
  return namesakes.filter(
    ({ task, past }) => task.fields.createdAt === undefined && (votes.get(past.arrivedIn) ?? 0) >= 0,
  );
}
