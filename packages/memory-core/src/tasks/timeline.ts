import type { Listing } from "../input/listing.js";
import { isoTime } from "../input/time.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import { entryOf, type JournalEntry } from "../store/journal.js";
import { findTasks } from "./lookup.js";
import { hasLiveClaim } from "./readiness.js";
import { TASK, type TaskRecord } from "./records.js";
import type { Stint } from "./types.js";

const MOST_STINTS = 500;

/** The newest holds on tasks, newest first. */
export async function timelineOf(reader: Reader): Promise<Listing<Stint>> {
  const entries = reader.db.selectFrom("journal").where("kind", "=", TASK.name);
  // Every grant makes a new token. A rollback may put an old one back, but only with its finisher.
  // Users' text cannot match, as its quotes are escaped.
  const grants = entries.where("after", "like", '%"token":"%').where("after", "not like", '%"finishedBy":"%');
  const newest = await grants.select(["seq", "record"]).orderBy("seq", "desc").limit(MOST_STINTS).execute();
  const ids = [...new Set(newest.map(({ record }) => record))];
  const history = await entries
    .selectAll()
    .where("record", "in", reader.valueSet(ids))
    .orderBy("seq")
    .execute();
  const stints = replay(history.map(entryOf));

  const tasks = await findTasks(reader, ids);
  const items = newest.flatMap(({ seq, record }): Stint | [] => {
    const stint = stints.get(seq);
    const task = tasks.get(record);
    if (stint === undefined || task === undefined) return stint ?? [];
    // The journal has no entry for a lease that runs out.
    const hasLapsed = stint.until === null && !hasLiveClaim(task, reader.now);
    return {
      ...stint,
      title: task.title,
      ...(hasLapsed && { until: isoTime(task.leaseExpiresAt), outcome: "lapse" }),
    };
  });
  return { items, total: newest.length < MOST_STINTS ? items.length : await countRows(grants) };
}

/** The holds that these entries tell of, by the entry that began each. */
function replay(history: readonly JournalEntry[]): Map<number, Stint> {
  const stints = new Map<number, Stint>();
  const states = new Map<string, Partial<TaskRecord>>();
  const running = new Map<string, Stint>();
  for (const { seq, at, record, action, after } of history) {
    const was = states.get(record);
    const task: Partial<TaskRecord> = after === null ? {} : { ...was, ...after };
    states.set(record, task);
    if (task.status === was?.status && task.token === was?.token) continue;

    const ended = running.get(record);
    if (ended !== undefined) Object.assign(ended, { until: isoTime(at), outcome: action });
    running.delete(record);
    if (task.status !== "claimed" || !task.holder) continue;
    const stint = {
      agent: task.holder,
      task: record,
      title: task.title ?? "",
      from: isoTime(at),
      until: null,
      outcome: null,
    };
    running.set(record, stint);
    stints.set(seq, stint);
  }
  return stints;
}
