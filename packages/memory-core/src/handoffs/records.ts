import { basename } from "node:path";
import type { HandoffFile } from "@yardmaster/formats/handoff";
import { YardmasterError } from "../errors.js";
import { parseMoment } from "../input/time.js";
import type { Reader } from "../store/engine.js";

/** The `details` of a handoff's document: enough to order and link handoffs without reading their text. */
export type HandoffDetails = {
  fileName: string;
  /** The `Created` line that `createdAt` was read from. */
  created: string | null;
  createdAt: number;
  /** Stands in for `createdAt` in the order, if the clock was behind an earlier handoff's time. */
  sortsAt?: number | undefined;
  /** File names. */
  supersedes: string[];
  /** Its file as last taken in, by workspace id. Git can put a copy in every worktree. */
  copies: Record<string, { signature: string; digest: string }>;
  /** Of each text that it has had, by which a copy is told from a namesake. */
  digests: string[];
};

export interface HandoffEntry extends HandoffDetails {
  id: string;
}

/** Newest first. */
export async function readEntries({ db }: Reader): Promise<HandoffEntry[]> {
  const rows = await db
    .selectFrom("documents")
    .select(["name", "details"])
    .where("kind", "=", "handoff")
    .execute();
  return rows
    .map(({ name, details }): HandoffEntry => ({ ...JSON.parse(details), id: name }))
    .sort((a, b) => placeOf(b) - placeOf(a) || (a.id < b.id ? 1 : -1));
}

function placeOf({ createdAt, sortsAt = createdAt }: HandoffDetails): number {
  return Math.max(createdAt, sortsAt);
}

/** What makes a handoff that is written now the latest, if its time alone does not. */
export function placeAfter(newest: HandoffDetails | undefined, now: number): number | undefined {
  return newest !== undefined && placeOf(newest) > now ? placeOf(newest) + 1 : undefined;
}

export function stemOf(file: string): string {
  return basename(file).replace(/\.md$/i, "");
}

/** `stem`, then `stem-2` and so on: the first that `take` accepts. */
export function firstFree(stem: string, take: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    if (take(name)) return name;
  }
}

/** From the `Created` line, or else the file's name. Undefined if neither holds a date that reads one way only. */
export function creationTime({ created }: HandoffFile, file: string): number | undefined {
  const written = /^\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d?:[\d:.]+ ?(?:Z|[+-]\d\d:?\d\d)?)?/i.exec(
    (created ?? "")
      .replace(/\s+/g, " ")
      .replace(/ ?(UTC|GMT)/, "Z")
      .replace(/Z(?=[+-])/, ""),
  );
  const named = /^(\d{4}-\d\d-\d\d)(?:-(\d\d)(\d\d)(\d\d))?/.exec(basename(file));
  const fromName = named?.[2] ? `${named[1]} ${named.slice(2).join(":")}` : named?.[1];
  // A bare date says less than the name does.
  for (const text of written?.[0].includes(":") ? [written[0], fromName] : [fromName, written?.[0]]) {
    try {
      if (text !== undefined) return parseMoment("creation time", text, 0);
    } catch (error) {
      if (!(error instanceof YardmasterError)) throw error;
    }
  }
  return undefined;
}
