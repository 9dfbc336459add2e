import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { DOCUMENT_KINDS } from "../documents/records.js";
import { activeDocuments, isStale } from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { EVERY_FILE } from "../documents/working-copy/working-copy.js";
import { estimateTokens } from "../input/tokens.js";
import { shelvesOf, syncShelves, withProblems } from "../knowledge/shelves.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import type { KindStats, MemoryStats } from "./types.js";

type Count = (kind: string, texts: readonly Record<string, string | null>[], archived?: number) => void;

export async function statsOf(session: Session): Promise<FromFiles<MemoryStats>> {
  const problems = await syncShelves(session, EVERY_FILE);
  const byKind = new Map<string, KindStats>();
  let stale: string[] = [];
  for (const shelf of shelvesOf(session)) {
    const found = await shelf.read(async (reader) => {
      const kinds: KindStats[] = [];
      await countRecords(reader, (...records) => kinds.push(measure(...records)));
      const expired = activeDocuments(reader, "knowledge").where(isStale(reader.now));
      return { kinds, expired: await expired.select("name").orderBy("name").execute() };
    });
    stale = stale.concat(found.expired.map(({ name }) => name));
    for (const stats of found.kinds) {
      for (const field of ["active", "archived", "bytes", "tokens"] as const)
        stats[field] += byKind.get(stats.id)?.[field] ?? 0;
      byKind.set(stats.id, stats);
    }
  }
  const kinds = [...byKind.values()];
  const total = (field: "bytes" | "tokens"): number => kinds.reduce((sum, kind) => sum + kind[field], 0);
  const diskBytes = sizeOf(realpathSync(session.setting.location.folder));
  return withProblems({ kinds, bytes: total("bytes"), tokens: total("tokens"), stale, diskBytes }, problems);
}

function measure(...[id, texts, archived = 0]: Parameters<Count>): KindStats {
  const stats = { id, active: texts.length, archived, bytes: 0, tokens: 0 };
  for (const text of texts.flatMap((row) => Object.values(row))) {
    stats.bytes += Buffer.byteLength(text ?? "");
    stats.tokens += estimateTokens(text ?? "");
  }
  return stats;
}

async function countRecords(reader: Reader, count: Count): Promise<void> {
  const { db } = reader;
  for (const kind of DOCUMENT_KINDS) {
    const archived = db.selectFrom("documents").where("kind", "=", kind).where("state", "=", "archived");
    count(
      kind,
      await activeDocuments(reader, kind).select(["description", "body"]).execute(),
      await countRows(archived),
    );
  }
  count("decision", await db.selectFrom("decisions").select(["decision", "reasoning"]).execute());
  const tasks = db.selectFrom("tasks");
  count(
    "task",
    await tasks.where("archived", "=", 0).select(["title", "body", "result"]).execute(),
    await countRows(tasks.where("archived", "=", 1)),
  );
  const states = db.selectFrom("states");
  count(
    "state",
    await states.where("archived", "=", 0).select("content").execute(),
    await countRows(states.where("archived", "=", 1)),
  );
  const messages = db.selectFrom("messages");
  count(
    "message",
    await messages.where("pending", "=", 1).select("text").execute(),
    await countRows(messages.where("pending", "=", 0)),
  );
}

function sizeOf(path: string): number {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found?.size ?? 0;
  return readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0);
}
