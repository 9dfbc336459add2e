/** How one record stood after the last sync, by which a change made here since is told. It holds no text. */
export interface SyncedRow {
  id: string;
  /** `Marks`, as JSON. */
  marks: string;
}

/** Each version of a text, by id, with the digests of the lines that it dropped. */
export type Versions = Record<string, string[]>;

export interface Marks {
  /** Each part's stamp, and the digest of its value. */
  parts: Record<string, [stamp: number, digest: string]>;
  text?: { digest: string; versions: Versions };
  purgedAt?: number | null;
}
