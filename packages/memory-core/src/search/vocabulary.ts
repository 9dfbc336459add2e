import { distance } from "fastest-levenshtein";
import type { Connection } from "../store/sqlite/connection.js";
import { wordToken } from "./words.js";

/** A shorter word is one slip away from too many others. */
const SHORTEST_REPAIRED = 5;
const SHORTEST_COMPLETED = 4;
const SHORTEST_WITH_TWO_SLIPS = 8;
const LONGEST_REPAIRED = 40;
const MOST_CONSIDERED = 200;

export interface KnownTerm {
  term: string;
  /** How many records hold it. */
  records: number;
}

export function lookUp(index: Connection, term: string): KnownTerm {
  return { term, records: index.value<number>("select doc from vocabulary where term = ?", [term]) ?? 0 };
}

/** The commonest indexed word that an unknown one may stand for. Each guess is an index probe, never a scan. */
export function repair(index: Connection, typed: string): KnownTerm | undefined {
  if (typed.length < SHORTEST_COMPLETED || typed.length > LONGEST_REPAIRED || /\d/.test(typed))
    return undefined;
  for (const guess of [completions, oneSlipAway, twoSlipsAway]) {
    const terms = new Set(guess(index, typed).map((spelling) => wordToken(spelling).term));
    const [best] = [...terms].map((term) => lookUp(index, term)).sort((a, b) => b.records - a.records);
    if (best !== undefined && best.records > 0) return best;
  }
  return undefined;
}

function spellingsWhere(index: Connection, condition: string, parameters: unknown[]): string[] {
  const sql = `select spelling from spellings where ${condition} limit ${MOST_CONSIDERED}`;
  return index.rows<{ spelling: string }>(sql, parameters).map(({ spelling }) => spelling);
}

function completions(index: Connection, start: string): string[] {
  return spellingsWhere(index, "spelling between ? and ?", [start, `${start}\u{10ffff}`]);
}

/** A letter left out, added, mistyped, or swapped with the next. */
function oneSlipAway(index: Connection, typed: string): string[] {
  const letters = typed.length < SHORTEST_REPAIRED ? [] : [...new Set(`abcdefghijklmnopqrstuvwxyz${typed}`)];
  const edits: string[] = [];
  for (let at = 0; at < typed.length; at++) {
    const [before, after] = [typed.slice(0, at), typed.slice(at + 1)];
    edits.push(before + after.charAt(0) + typed.charAt(at) + after.slice(1));
    if (typed.length >= SHORTEST_REPAIRED) edits.push(before + after);
    for (const letter of letters) edits.push(before + letter + after, before + letter + typed.slice(at));
  }
  return spellingsWhere(index, "spelling in (select value from json_each(?))", [JSON.stringify(edits)]);
}

function twoSlipsAway(index: Connection, typed: string): string[] {
  if (typed.length < SHORTEST_WITH_TWO_SLIPS) return [];
  return completions(index, typed.slice(0, 3)).filter((spelling) => distance(typed, spelling) <= 2);
}
