import type { LocalSchema } from "../store/local-database.js";

/** Raise the version whenever the tables, or the way that text becomes terms, changes. */
export const INDEX_SCHEMA: LocalSchema = {
  version: 2,
  statements: [
    `create table state (
      position integer not null, mark text not null, records integer not null, meanLength real not null,
      hasTraces integer not null
    )`,
    "insert into state values (0, '', 0, 0, 0)",
    `create table records (
      id integer primary key, kind text not null, name text not null, at integer not null, supersededBy text,
      length integer not null, unique (name, kind)
    )`,
    "create table texts (id integer primary key, title text not null, terms text not null, passages text not null)",
    // Text is split before it gets here, so the tokenizer has only to keep each term whole.
    `create virtual table postings using fts5(
      terms, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '_+#'"
    )`,
    "create virtual table vocabulary using fts5vocab(postings, row)",
    "create table spellings (spelling text primary key) without rowid",
  ],
};
