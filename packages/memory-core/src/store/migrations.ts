/** The statements that take a store from one format version to the next. */
export type Migration = () => Promise<readonly string[]>;

/**
 * A store's format version is the number of these that it has had. A released migration is never
 * edited; add the next one. They use only SQL that SQLite and PostgreSQL share.
 */
export const MIGRATIONS: readonly Migration[] = [async () => (await import("./format-1.js")).STATEMENTS];
