import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import type { JournalEntry } from "../../store/journal.js";
import type { Line } from "./read-export.js";

const PAGE = 200;

type Page = Line<JournalEntry>[];

/** An export's journal. It is most of the export and is read through once, so it waits compressed. */
export class PackedJournal {
  readonly #packed: string[] = [];
  #open: Page = [];
  #newest: JournalEntry | undefined;
  readonly #pageBySeq = new Map<number, number>();
  readonly #recordsByKind = new Map<string, Set<string>>();

  add(line: Line<JournalEntry>): void {
    const { seq, kind, record } = line.row;
    if (seq > (this.#newest?.seq ?? 0)) this.#newest = line.row;
    this.#pageBySeq.set(seq, this.#packed.length);
    this.#recordsByKind.set(kind, (this.#recordsByKind.get(kind) ?? new Set<string>()).add(record));
    if (this.#open.push(line) < PAGE) return;
    // As a buffer, each page would keep all of zlib's working chunk.
    this.#packed.push(
      deflateRawSync(JSON.stringify(this.#open), { level: constants.Z_BEST_SPEED }).toString("latin1"),
    );
    this.#open = [];
  }

  find(seq: number): Line<JournalEntry> | undefined {
    const page = this.#pageBySeq.get(seq);
    return page === undefined ? undefined : this.#page(page).find(({ row }) => row.seq === seq);
  }

  tellsOf(kind: string, record: string): boolean {
    return this.#recordsByKind.get(kind)?.has(record) ?? false;
  }

  /** In the order of the file, but with the newest entry last. */
  *pages(): Generator<JournalEntry[]> {
    for (let page = 0; page <= this.#packed.length; page++)
      yield this.#page(page).flatMap(({ row }) => (row.seq === this.#newest?.seq ? [] : row));
    if (this.#newest !== undefined) yield [this.#newest];
  }

  /** The entries about the records with these ids, oldest first. */
  about(records: ReadonlySet<string>): JournalEntry[] {
    if (records.size === 0) return [];
    const found = Array.from(this.pages(), (page) => page.filter(({ record }) => records.has(record)));
    return found.flat().sort((a, b) => a.seq - b.seq);
  }

  #page(index: number): Page {
    const packed = this.#packed[index];
    return packed === undefined
      ? this.#open
      : JSON.parse(inflateRawSync(Buffer.from(packed, "latin1")).toString());
  }
}
