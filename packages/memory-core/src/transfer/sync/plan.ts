import { sameValue } from "../../store/record-kind.js";
import { type Fact, type Facts, join, REMOVED } from "./facts.js";
import type { Local } from "./local-facts.js";
import { marksOf } from "./marks.js";
import { mendGraph } from "./mend-graph.js";
import type { SyncedRow } from "./records.js";
import type { Change } from "./stored-rows.js";
import { fieldsOf } from "./sync-file.js";
import type { SyncReport } from "./types.js";

/** What a sync is to do, which is worked out without the turn to write. */
export interface Plan {
  /** What the file is to say. */
  facts: Facts;
  /** Those that the store does not say yet. */
  news: Facts;
  /** Stored with the news, which the next sync would otherwise take for changes made here. */
  newsMarks: SyncedRow[];
  settled: SyncReport["settled"];
}

export function planOf(local: Local): Plan {
  const facts: Facts = new Map(local.inFile);
  for (const [id, own] of local.facts) {
    const filed = facts.get(id);
    if (filed !== own) facts.set(id, filed === undefined ? own : join(filed, own));
  }
  const plan: Plan = { facts, news: new Map(), newsMarks: [], settled: mendGraph(facts) };
  for (const [id, fact] of facts) {
    if (local.privateIds.has(id))
      plan.settled.push({ id, reason: "a user entry here has the same topic, and stays" });
    else if (isNews(fact, local.facts.get(id))) {
      plan.news.set(id, fact);
      plan.newsMarks.push({ id, marks: marksOf(fact) });
    }
  }
  return plan;
}

function isNews(fact: Fact, own: Fact | undefined): boolean {
  if (fact === own) return false;
  const isAbsent = own === undefined || own.row[REMOVED] === true;
  if (isAbsent || fact.row[REMOVED]) return isAbsent !== fact.row[REMOVED];
  return (
    fact.text?.body !== own.text?.body ||
    fieldsOf(fact.is).some((field) => !sameValue(fact.row[field], own.row[field]))
  );
}

/** The facts that the store says already, but whose marks may be out of date. */
export function* unmarked({ facts, news }: Plan, { inStep, privateIds }: Local): Generator<[string, Fact]> {
  for (const [id, fact] of facts)
    if (!inStep.has(fact) && !news.has(id) && !privateIds.has(id)) yield [id, fact];
}

/** Whether a change made since the plan was could clash with it. Any other counts as made after the sync. */
export function upsets({ id, kind, before, after }: Change, { news }: Plan): boolean {
  if (news.size === 0) return false;
  if (news.has(id) || kind === "dependency") return true;
  return kind === "task" && (after === null || (after.parent ?? null) !== (before?.parent ?? null));
}
