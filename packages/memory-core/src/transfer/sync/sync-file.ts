import { existsSync } from "node:fs";
import * as z from "zod";
import type { Fields } from "../../store/journal.js";
import { compare, jsonLine, parseWith, readJsonLines, refuseBadLines, unfit } from "../export/json-lines.js";
import { KINDS } from "../export/kinds.js";
import { redactFields, refuseNewerVersion } from "../export/read-export.js";
import { pick } from "../export/rows.js";
import { time } from "../export/schemas.js";
import {
  addFact,
  type Fact,
  type Facts,
  isShared,
  partsOf,
  perKind,
  REMOVED,
  removal,
  SYNCED_KINDS,
  type SyncedKind,
} from "./facts.js";
import type { Versions } from "./records.js";

const HEADER = { yardmaster: "sync", version: 1 };

const ENVELOPE = z.object({
  is: z.enum(SYNCED_KINDS),
  removed: z.boolean().default(false),
  at: z.record(z.string(), time),
  versions: z.record(z.string().regex(/^v\w+$/), z.array(z.string())).optional(),
});

export const fieldsOf = perKind((is): readonly string[] => {
  const own = is === "document" ? ["purgedAt"] : [];
  return [...KINDS[is].record.key, ...own, ...partsOf(is).flatMap(([, fields]) => fields)];
});

export function lineOf({ is, row, at, text }: Fact): string {
  if (row[REMOVED]) return jsonLine({ is, ...removal({ is, row }, 0).row, at });
  const stamps = pick(at, [REMOVED, ...partsOf(is).map(([part]) => part)]);
  return jsonLine({ is, ...pick(row, fieldsOf(is)), ...text, at: stamps });
}

export function renderFacts(facts: Facts): string {
  const sorted = [...facts].sort(([one], [other]) => compare(one, other));
  return jsonLine(HEADER) + sorted.map(([, fact]) => lineOf(fact)).join("");
}

function schemaOf(is: SyncedKind, fields: readonly string[]): z.ZodType<Fields> {
  return z.object(pick(KINDS[is].schema.shape, fields) as z.ZodRawShape);
}

export async function readFacts(file: string): Promise<{ facts: Facts; redacted: number }> {
  const schemas = new Map(
    SYNCED_KINDS.map((is) => [
      is,
      {
        key: schemaOf(is, KINDS[is].record.key),
        whole: schemaOf(is, [...fieldsOf(is), ...(is === "document" ? ["body"] : [])]),
      },
    ]),
  );
  const facts: Facts = new Map();
  const documents: [line: string, fact: Fact][] = [];
  const versionsSeen = new Set<unknown>();
  let redacted = 0;
  const take = (value: Fields): void => {
    if (value.yardmaster === HEADER.yardmaster) return void versionsSeen.add(value.version);
    const { is, removed, at, versions } = parseWith(ENVELOPE, value);
    const row = parseWith(schemas.get(is)?.[removed ? "key" : "whole"] as z.ZodType<Fields>, value);
    if (row.status === "claimed") throw unfit("Claims are not carried.");
    if (is === "document" && (removed || !isShared(row))) throw unfit("Only project knowledge is carried.");
    redacted += redactFields(row, KINDS[is].record.texts);
    const fact: Fact = { is, row: Object.assign(row, { [REMOVED]: removed }), at };
    if (is === "document") {
      fact.text = { body: row.body as string, versions: (versions ?? {}) as Versions };
      documents.push([lineOf(fact), fact]);
    } else addFact(facts, fact);
  };
  const bad = existsSync(file) ? await readJsonLines(file, take) : [];
  for (const version of versionsSeen) refuseNewerVersion(file, version, HEADER.version);
  refuseBadLines(
    file,
    bad,
    "Nothing was synced. Mend these lines; after a merge, keep both sides and delete only the markers.",
  );

  // Three texts may merge in another order of lines, so they are taken in one that git has no say in.
  for (const [, fact] of documents.sort(([one], [other]) => compare(one, other))) addFact(facts, fact);
  return { facts, redacted };
}
