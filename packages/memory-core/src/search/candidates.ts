import type { Connection } from "../store/sqlite/connection.js";
import type { SearchKind } from "./types.js";
import type { WeighedTerm } from "./weigh.js";

/** Ranking costs time for each record, so the rarest terms choose about this many for it. */
const RECORDS_RANKED = 1500;

export interface Filter {
  kinds: readonly SearchKind[] | undefined;
  since: number | undefined;
}

export interface Candidate {
  id: number;
  kind: SearchKind;
  name: string;
  at: number;
  supersededBy: string | null;
  title: string;
  terms: string;
}

/** The records that hold any of `terms`, which come rarest first: how many, and the likeliest `wanted` of them. */
export function findCandidates(
  index: Connection,
  terms: readonly WeighedTerm[],
  { kinds, since }: Filter,
  wanted: number,
): { candidates: Candidate[]; total: number } {
  const conditions = ["postings match ?"];
  const parameters: unknown[] = [anyOf(terms)];
  if (kinds !== undefined) {
    conditions.push("kind in (select value from json_each(?))");
    parameters.push(JSON.stringify(kinds));
  }
  if (since !== undefined) {
    conditions.push("at >= ?");
    parameters.push(since);
  }
  const join = conditions.length > 1 ? "cross join records on id = postings.rowid" : "";
  const matches = `from postings ${join} where ${conditions.join(" and ")}`;
  const total = index.value<number>(`select count(*) ${matches}`, parameters);

  const best = (narrowing = "", ...more: unknown[]): Candidate[] =>
    index.rows(
      `select id, kind, name, at, supersededBy, title, terms
      from (select postings.rowid as id ${matches} ${narrowing} order by bm25(postings), 1 desc limit ? + 0)
      cross join records using (id) cross join texts using (id)`,
      [...parameters, ...more, Math.min(wanted, total)],
    );
  const rare = rarest(terms);
  if (total > RECORDS_RANKED && rare.length < terms.length) {
    const candidates = best("and +postings.rowid in (select rowid from postings(?))", anyOf(rare));
    if (candidates.length >= wanted) return { candidates, total };
  }
  return { candidates: best(), total };
}

/** At least enough to fill a page of results, where the next term is very common. */
function rarest(terms: readonly WeighedTerm[]): WeighedTerm[] {
  const chosen: WeighedTerm[] = [];
  let records = 0;
  for (const term of terms) {
    if (records >= RECORDS_RANKED / 20 && records + term.records > RECORDS_RANKED) break;
    chosen.push(term);
    records += term.records;
  }
  return chosen;
}

/** No term holds a quotation mark, so none can become syntax. */
function anyOf(terms: readonly WeighedTerm[]): string {
  return terms.map(({ term }) => `"${term}"`).join(" OR ");
}
