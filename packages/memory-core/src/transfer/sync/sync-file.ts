import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import * as z from "zod";
import type { Fields } from "../../store/journal.js";
import { compare, jsonLine, parseWith, readJsonLines, refuseBadLines, unfit } from "../export/json-lines.js";
import { KINDS } from "../export/kinds.js";
import { redactFields, refuseNewerVersion } from "../export/read-export.js";
import { pick } from "../export/rows.js";
import { time } from "../export/schemas.js";
import { readSource } from "../source-file.js";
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

function* linesOf(facts: Facts): Generator<string> {
  yield jsonLine(HEADER);
  for (const id of [...facts.keys()].sort(compare)) yield lineOf(facts.get(id) as Fact);
}

export function renderFacts(facts: Facts): string {
  return [...linesOf(facts)].join("");
}

/** Whether the file is as `renderFacts` would have it, line endings apart. It holds neither text whole. */
export async function isRenderingOf(file: string, facts: Facts): Promise<boolean> {
  if (!existsSync(file)) return false;
  const [found, wanted] = [createHash("sha256"), createHash("sha256")];
  await readSource(file, async () => {
    for await (const bytes of createReadStream(file, "latin1"))
      found.update(bytes.replaceAll("\r", ""), "latin1");
  });
  for (const line of linesOf(facts)) wanted.update(line);
  return found.digest().equals(wanted.digest());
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
