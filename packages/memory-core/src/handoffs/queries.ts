import type { FromFiles } from "../documents/types.js";
import { type Limited, type Listing, mention, rowLimit } from "../input/listing.js";
import { withProblems } from "../knowledge/shelves.js";
import type { Session } from "../session.js";
import { uncommittedChanges } from "./history.js";
import { type Opened, Shelf } from "./shelf.js";
import { missingFrom, stalenessOf } from "./staleness.js";
import type { Handoff, HandoffCheck, HandoffResumption, Staleness } from "./types.js";

export async function listHandoffs(session: Session, options: Limited): Promise<FromFiles<Listing<Handoff>>> {
  const shelf = await Shelf.of(session);
  const items = (await shelf.open(shelf.all.slice(0, rowLimit(options)))).map(({ handoff }) => handoff);
  return withProblems({ items, total: shelf.all.length }, shelf.problems);
}

export async function checkHandoff(session: Session, name?: string): Promise<HandoffCheck> {
  const opened = await (await Shelf.of(session)).read(name);
  return { ...opened.handoff, ...(await stalenessOf(session.setting, opened)) };
}

export async function resumeHandoff(session: Session, name?: string): Promise<HandoffResumption> {
  const shelf = await Shelf.of(session);
  const opened = await shelf.read(name);
  const [staleness, uncommitted] = await Promise.all([
    stalenessOf(session.setting, opened),
    uncommittedChanges(session.setting),
  ]);
  const missing = missingFrom(session.setting, opened.parsed.references.all);
  return {
    ...opened.handoff,
    ...staleness,
    text: opened.text,
    ...(await chainOf(shelf, opened.handoff)),
    uncommittedFiles: uncommitted.map(({ path }) => path),
    checklist: checklistOf(opened, staleness, missing),
  };
}

async function chainOf(
  shelf: Shelf,
  last: Handoff,
): Promise<Pick<HandoffResumption, "chain" | "missingLink">> {
  const chain: Handoff[] = [];
  const seen = new Set([last.id]);
  for (let link = last.continuesFrom; link !== null; link = chain.at(-1)?.continuesFrom ?? null) {
    const entry = shelf.named(link);
    if (entry === undefined) return { chain, missingLink: link };
    if (seen.has(entry.id)) break;
    seen.add(entry.id);
    chain.push(...(await shelf.open([entry])).map(({ handoff }) => handoff));
  }
  return { chain, missingLink: null };
}

function checklistOf(
  { handoff, parsed }: Opened,
  staleness: Staleness,
  missing: string[],
): HandoffResumption["checklist"] {
  const { branch, supersededBy } = handoff;
  const { currentBranch, changedFiles, freshness, stale } = staleness;
  const changed = parsed.references.all.filter((path) => changedFiles.includes(path));
  const item = (ok: boolean, text: string): { ok: boolean; text: string } => ({ ok, text });
  return [
    supersededBy !== null && item(false, `It is superseded: read ${supersededBy}.`),
    item(!stale, `It is ${freshness}${stale ? ": verify what it says before relying on it" : ""}.`),
    branch !== null &&
      (branch === currentBranch
        ? item(true, `You are on its branch, ${branch}.`)
        : item(false, `It was written on ${branch}; you are on ${currentBranch ?? "no branch"}.`)),
    missing.length === 0
      ? item(true, "No file that it names is missing.")
      : item(false, `Files that it names are missing: ${mention(missing)}.`),
    changed.length > 0 && item(false, `Files that it names have changed since: ${mention(changed)}.`),
    parsed.blockers.length === 0 && item(true, "It lists no open blocker."),
    ...parsed.blockers.map((blocker) => item(false, `Still open? ${blocker}`)),
    parsed.placeholders > 0 && item(false, "Its author left placeholders unfilled."),
  ].filter((each) => each !== false);
}
