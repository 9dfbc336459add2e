import type { Reader } from "../../store/engine.js";
import { type Fields, journalHead } from "../../store/journal.js";
import { recordId } from "../../store/record-kind.js";
import { History } from "../export/history.js";
import { KINDS, recordKindFor } from "../export/kinds.js";
import { pagesOf } from "../export/rows.js";
import { type Draft, draftOf, finish, isNewTombstone, needsHistory } from "./draft.js";
import { agree, type Fact, type Facts, idOf, isShared, kindOf, SYNCED_KINDS, subjectOf } from "./facts.js";
import { storedMarks } from "./marks.js";
import type { Marks } from "./records.js";
import { rowsOf } from "./stored-rows.js";

const HISTORIES_AT_ONCE = 500;

/** What this memory has to say: of its own records, and of those it removed after they were synced. */
export class Local {
  readonly facts: Facts = new Map();
  /** The file's facts that this memory agrees with, and did at the last sync. They stand in `facts` for its own. */
  readonly inStep = new Set<Fact>();
  /** As they are stored. */
  readonly marks = new Map<string, string>();
  /** User entries, which a teammate's entry on the same topic must not replace. */
  readonly privateIds = new Set<string>();

  private constructor(
    readonly inFile: Facts,
    /** The journal's head when it was read. */
    public position: number,
  ) {}

  static async read(reader: Reader, inFile: Facts): Promise<Local> {
    const local = new Local(inFile, await journalHead(reader));
    for await (const page of pagesOf(reader, { ...KINDS.synced.record, json: [] }))
      for (const { id, marks } of page) local.marks.set(id as string, marks as string);
    const removed = new Set(local.marks.keys());
    for (const is of SYNCED_KINDS) {
      for await (const page of pagesOf(reader, KINDS[is].record)) {
        const rows = new Map(page.map((row) => [idOf({ is, row }), row]));
        for (const id of rows.keys()) removed.delete(id);
        await local.#take(reader, rows.keys(), rows);
      }
    }
    await local.#take(reader, removed, new Map());
    return local;
  }

  /** Reads again these records, which must be all that have changed since it was read. */
  async catchUp(reader: Reader, changed: ReadonlySet<string>): Promise<void> {
    const ids = [...changed];
    for (const [id, marks] of await storedMarks(reader, ids)) this.marks.set(id, marks);
    for (const id of ids) {
      this.inStep.delete(this.facts.get(id) as Fact);
      this.facts.delete(id);
      this.privateIds.delete(id);
    }
    await this.#take(reader, ids, await rowsOf(reader, ids.map(subjectOf)));
    this.position = await journalHead(reader);
  }

  async #take(reader: Reader, ids: Iterable<string>, rows: ReadonlyMap<string, Fields>): Promise<void> {
    const unfinished: Draft[] = [];
    for (const id of ids) {
      const stored = rows.get(id);
      if (stored?.type === "user") this.privateIds.add(id);
      const draft = this.#draft(id, stored);
      if (draft === undefined) continue;
      const filed = this.inFile.get(id);
      const isInStep = !needsHistory(draft) && filed !== undefined && agree(draft.fact, filed);
      this.facts.set(id, isInStep ? filed : draft.fact);
      if (isInStep) this.inStep.add(filed);
      else if (needsHistory(draft)) unfinished.push(draft);
    }
    for (let start = 0; start < unfinished.length; start += HISTORIES_AT_ONCE) {
      const drafts = unfinished.slice(start, start + HISTORIES_AT_ONCE);
      const history = await History.read(
        reader,
        drafts.map(({ fact, row }) => recordId(recordKindFor(fact.is, row), row)),
      );
      for (const draft of drafts) finish(draft, history);
    }
  }

  /** Undefined where it has nothing to say. */
  #draft(id: string, row: Fields | undefined): Draft | undefined {
    const marks = this.marks.get(id);
    const known: Marks | undefined = marks && JSON.parse(marks);
    // What was made and removed here between two syncs must not remove a teammate's namesake.
    if (row === undefined) return known && draftOf(subjectOf(id), false, known);
    const is = kindOf(id);
    if (is === "document") {
      const filed = this.inFile.get(id);
      // What was forgotten before it was ever shared is not published now.
      if (!isShared(row) || (row.state === "forgotten" && !known && !filed)) return undefined;
      // A purge that came from the file is no news to it.
      if (isNewTombstone(row, known) && filed?.row.purgedAt === row.purgedAt) return undefined;
    }
    return draftOf({ is, row }, true, known);
  }
}
