import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import pg from "pg";
import type { Fields } from "./record.js";
import type { Site } from "./site.js";

// Reads the store with plain SQL, and none of the product's code.

export interface Entry {
  seq: number;
  operation: number;
  at: number;
  agent: string;
  kind: string;
  record: string;
  action: string;
  before: Fields | null;
  after: Fields | null;
}

export interface Store {
  journal: Entry[];
  /** Every record, by `keyOf`. */
  rows: Map<string, Fields>;
}

interface Table {
  /** The kind's name in the journal, unless each row has its own. */
  kind?: string;
  key: string[];
  json?: string[];
}

const TABLES: Record<string, Table> = {
  tasks: { kind: "task", key: ["id"], json: ["labels", "files", "displaced"] },
  dependencies: { kind: "dependency", key: ["task", "dependsOn"] },
  notes: { kind: "note", key: ["id"] },
  reservations: { kind: "reservation", key: ["id"] },
  states: { kind: "state", key: ["agent"] },
  messages: { kind: "message", key: ["id"] },
  receipts: { kind: "receipt", key: ["message", "agent"] },
  decisions: { kind: "decision", key: ["id"], json: ["tags", "alternatives"] },
  documents: { key: ["name"], json: ["tags", "frame", "details"] },
  checkpoints: { kind: "checkpoint", key: ["id"], json: ["snapshot"] },
  upkeep: { kind: "upkeep", key: ["id"], json: ["marked"] },
};

export function keyOf(kind: string, record: unknown): string {
  return `${kind} ${record}`;
}

export function readStore(site: Site): Promise<Store> {
  return site.databaseUrl === undefined ? readSqlite(site.storeFile) : readPostgres(site);
}

export async function readSqlite(file: string): Promise<Store> {
  const database = new DatabaseSync(file);
  try {
    return await read(async (from) => database.prepare(`select * from ${from}`).all());
  } finally {
    database.close();
  }
}

async function readPostgres({ databaseUrl, memory }: Site): Promise<Store> {
  const { schema } = JSON.parse(readFileSync(join(memory, ".yardmaster", "server.json"), "utf8"));
  const client = new pg.Client(databaseUrl);
  client.setTypeParser(pg.types.builtins.INT8, Number);
  await client.connect();
  try {
    return await read(async (from) => (await client.query(`select * from ${schema}.${from}`)).rows);
  } finally {
    await client.end();
  }
}

async function read(select: (from: string) => Promise<Fields[]>): Promise<Store> {
  const rows = new Map<string, Fields>();
  for (const [table, { kind, key, json = [] }] of Object.entries(TABLES)) {
    for (const row of await select(table))
      rows.set(
        keyOf(kind ?? String(row.kind), key.map((column) => row[column]).join(" ")),
        parsed(row, json),
      );
  }
  const journal = (await select("journal order by seq")).map((row) => parsed(row, ["before", "after"]));
  return { journal: journal as unknown as Entry[], rows };
}

function parsed(row: Fields, columns: string[]): Fields {
  return {
    ...row,
    ...Object.fromEntries(columns.map((column) => [column, JSON.parse(String(row[column]))])),
  };
}
