import type { LocalSchema } from "../../store/local-database.js";
import type { Connection } from "../../store/sqlite/connection.js";
import type { DocumentKind } from "../records.js";

/** What this machine last knew of one file. */
export interface LedgerRow {
  path: string;
  kind: DocumentKind;
  /** Null for a file that has never been readable. */
  name: string | null;
  /** Of its size and times, so that a scan need not read it. */
  signature: number;
  /** Of its bytes. */
  digest: string;
  /** The document's version and revision when the two were last in step. */
  version: number | null;
  revision: string | null;
  /** The document's revision when the file was last saved without naming one. */
  unmarkedRevision: string | null;
  line: number | null;
  problem: string | null;
}

/** A file that we replaced. Whoever had it open may yet write to it, so it is kept and watched for a while. */
export interface Replaced {
  spare: string;
  path: string;
  signature: number;
  digest: string;
  at: number;
}

/** How many files there are, and the sum of their signatures. */
export interface Totals {
  count: number;
  sum: number;
}

export const LEDGER_SCHEMA: LocalSchema = {
  version: 2,
  statements: [
    `create table files (path text primary key, kind text not null, name text, signature integer not null, digest text not null,
      version integer, revision text, unmarkedRevision text, line integer, problem text) without rowid`,
    "create index files_by_name on files (kind, name, signature)",
    "create index files_with_problems on files (path) where problem is not null",
    "create table replaced (spare text primary key, path text not null, signature integer not null, digest text not null, at integer not null)",
    "create table progress (position integer not null)",
    "insert into progress values (0)",
  ],
};

/** The working copy's own bookkeeping. */
export class Ledger {
  constructor(private readonly connection: Connection) {}

  /** How far into the journal the files have been brought. */
  get position(): number {
    return this.connection.value("select position from progress");
  }

  set position(position: number) {
    this.connection.rows("update progress set position = ?", [position]);
  }

  /** Forgets every file, as a new ledger would have. */
  startAfresh(): void {
    this.connection.exec("delete from files");
    this.position = 0;
  }

  /** Returns a function that takes back all that has changed since this call. */
  savepoint(): () => void {
    this.connection.exec("savepoint latest");
    return () => this.connection.exec("rollback to latest");
  }

  at(path: string): LedgerRow | undefined {
    return this.connection.rows<LedgerRow>("select * from files where path = ?", [path])[0];
  }

  of(kind: DocumentKind, name: string): LedgerRow | undefined {
    return this.connection.rows<LedgerRow>("select * from files where kind = ? and name = ?", [
      kind,
      name,
    ])[0];
  }

  /** Enough to tell, in one row, whether a scan found anything new. */
  totals(kind: DocumentKind): Totals {
    const sql = "select count(*) as count, total(signature) as sum from files where kind = ?";
    return this.connection.rows<Totals>(sql, [kind])[0] as Totals;
  }

  signatures(kind: DocumentKind): Set<number> {
    // One row of JSON crosses from SQLite far faster than thousands of rows.
    const sql = "select json_group_array(signature) from files where kind = ?";
    return new Set(JSON.parse(this.connection.value(sql, [kind])));
  }

  signaturesByPath(kind: DocumentKind): Map<string, number> {
    const sql = "select json_group_array(json_array(path, signature)) from files where kind = ?";
    return new Map(JSON.parse(this.connection.value(sql, [kind])));
  }

  paths(kind: DocumentKind, names: readonly string[]): Map<string, string> {
    const sql =
      "select json_group_array(json_array(name, path)) from files where kind = ? and name in (select value from json_each(?))";
    return new Map(JSON.parse(this.connection.value(sql, [kind, JSON.stringify(names)])));
  }

  problems(): LedgerRow[] {
    return this.connection.rows("select * from files where problem is not null order by path");
  }

  put(row: LedgerRow): void {
    this.drop(row.path);
    this.connection.insertRows("files", [row]);
  }

  drop(path: string): void {
    this.connection.rows("delete from files where path = ?", [path]);
  }

  replaced(): Replaced[] {
    return this.connection.rows("select * from replaced order by at");
  }

  putReplaced(replaced: Replaced): void {
    this.dropReplaced(replaced.spare);
    this.connection.insertRows("replaced", [replaced]);
  }

  dropReplaced(spare: string): void {
    this.connection.rows("delete from replaced where spare = ?", [spare]);
  }
}
