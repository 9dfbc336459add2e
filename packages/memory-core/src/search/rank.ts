import { isoTime } from "../input/time.js";
import type { Connection } from "../store/sqlite/connection.js";
import { type Candidate, type Filter, findCandidates } from "./candidates.js";
import type { Query } from "./query.js";
import { type Scored, scoreRecord } from "./score.js";
import { stateOf } from "./state.js";
import type { SearchHit } from "./types.js";
import { evidenceOf, weigh } from "./weigh.js";

/** How many of FTS5's best are scored again, at the least. */
const SHORTLIST = 40;
const SUPERSEDED_SHARE = 0.6;

export interface Ranking {
  hits: SearchHit[];
  total: number;
  /** Whether nothing matched as it was typed. */
  isGuess: boolean;
}

type Ranked = Candidate & Scored;

/** The best `limit` records of one index. */
export function rank(index: Connection, typed: Query, filter: Filter, limit: number): Ranking {
  const nothing = { hits: [], total: 0, isGuess: true };
  const { records, meanLength } = stateOf(index);
  const query = weigh(index, typed, records);
  const finding = query.terms.filter(({ finds }) => finds);
  if (finding.length === 0) return nothing;

  const { candidates, total } = findCandidates(index, finding, filter, Math.max(SHORTLIST, limit));
  const ranked = candidates.map((each) => ({ ...each, ...scoreRecord(each.terms, query, meanLength) }));
  if (!ranked.some(({ held, isNamed }) => isNamed || evidenceOf(held) >= query.evidenceNeeded))
    return nothing;

  demoteSuperseded(ranked);
  ranked.sort((a, b) => b.score - a.score || b.at - a.at);
  return {
    hits: ranked.slice(0, limit).map((each) => hitOf(index, each)),
    total,
    isGuess: finding.every(({ isRepaired }) => isRepaired),
  };
}

/** A superseded decision comes after every later one in its chain, however well it matches. */
function demoteSuperseded(ranked: readonly Ranked[]): void {
  const decisions = ranked.filter(({ kind }) => kind === "decision");
  const names = new Set(decisions.map(({ name }) => name));
  const predecessors = new Map(decisions.map((decision) => [decision.supersededBy, decision]));
  for (const latest of decisions.filter(({ supersededBy }) => !names.has(supersededBy ?? ""))) {
    let ceiling = Infinity;
    for (let each: Ranked | undefined = latest; each !== undefined; each = predecessors.get(each.name)) {
      if (each.supersededBy !== null) each.score = SUPERSEDED_SHARE * Math.min(each.score, ceiling);
      ceiling = each.score;
    }
  }
}

function hitOf(
  index: Connection,
  { id, kind, name, title, at, supersededBy, score, passage }: Ranked,
): SearchHit {
  const passages = index.value<string>("select passages from texts where id = ?", [id]);
  return {
    kind,
    id: name,
    title,
    snippet: passages.split("\n", passage + 1)[passage] ?? "",
    score: Number(score.toPrecision(4)),
    at: isoTime(at),
    ...(supersededBy !== null && { supersededBy }),
  };
}
