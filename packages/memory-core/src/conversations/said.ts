import { logDecision } from "../decisions/log.js";
import { listDecisions } from "../decisions/queries.js";
import { activeDocuments } from "../documents/rows.js";
import { checkName, checkPath, checkText, requireText } from "../input/text.js";
import { addPitfall } from "../knowledge/pitfalls.js";
import { nameInWorkspace, type Place } from "../project/paths.js";
import { sameValue } from "../store/record-kind.js";
import type { Transaction } from "../store/transaction.js";
import type { Said } from "./records.js";
import type { SaveOptions } from "./types.js";

/** The caller's words, checked and cleaned as they will be stored, so that a repeat is recognised. */
export function saidIn(options: SaveOptions, place: Place, clean: (text: string) => string): Said {
  const {
    summary,
    decisions = [],
    pitfalls = [],
    nextSteps = [],
    finished = [],
    files = [],
    module,
  } = options;
  if (module) checkName("module", module);
  const text = (what: string, given: string): string => {
    checkText(what, requireText(what, given));
    return clean(given.trim());
  };
  return {
    summary: summary === undefined ? "" : text("summary", summary),
    decisions: decisions.map(({ topic, decision, reasoning }) => ({
      topic: checkName("topic", topic || module || "general"),
      decision: text("decision", decision),
      reasoning: text("reasoning", reasoning),
    })),
    pitfalls: pitfalls.map((pitfall) => ({
      ...(module && { module }),
      ...pitfall,
      problem: text("problem", pitfall.problem),
      solution: text("solution", pitfall.solution),
    })),
    nextSteps: nextSteps.map((step) => text("next step", step)),
    finished: finished.map((work) => text("finished work", work)),
    files: files.map((file) => {
      checkPath("file", requireText("file", file));
      return nameInWorkspace(place, file) ?? file;
    }),
  };
}

export function combined(earlier: Said, later: Said): Said {
  return {
    summary: later.summary || earlier.summary,
    decisions: union(earlier.decisions, later.decisions),
    pitfalls: union(earlier.pitfalls, later.pitfalls),
    nextSteps: later.nextSteps.length > 0 ? later.nextSteps : earlier.nextSteps,
    finished: union(earlier.finished, later.finished),
    files: union(earlier.files, later.files),
  };
}

function union<Item>(earlier: readonly Item[], later: readonly Item[]): Item[] {
  return [...new Map([...earlier, ...later].map((item) => [JSON.stringify(item), item])).values()];
}

/** Adds the decisions and pitfalls that are new to this conversation to their logs, unless they stand there already. */
export async function logSaid(tx: Transaction, earlier: Said, { decisions, pitfalls }: Said): Promise<void> {
  for (const given of decisions) {
    if (earlier.decisions.some((each) => sameValue(each, given))) continue;
    const { items } = await listDecisions(tx, { topic: given.topic, inForce: true, limit: 0 });
    const isLogged = items.some(
      ({ decision, reasoning }) => decision === given.decision && reasoning === given.reasoning,
    );
    if (!isLogged) await logDecision(tx, given);
  }
  for (const given of pitfalls) {
    if (earlier.pitfalls.some((each) => sameValue(each, given))) continue;
    const logged = await activeDocuments(tx, "pitfall")
      .select("name")
      .where("description", "=", given.problem)
      .where("body", "=", given.solution)
      .executeTakeFirst();
    if (logged === undefined) await addPitfall(tx, given);
  }
}
