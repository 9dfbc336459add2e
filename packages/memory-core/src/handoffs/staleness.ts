import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { YardmasterError } from "../errors.js";
import { readHead } from "../git/head.js";
import { mention } from "../input/listing.js";
import { DAY } from "../input/time.js";
import type { Setting } from "../session.js";
import { type History, MOST_COMMITS, readHistory } from "./history.js";
import type { Opened } from "./shelf.js";
import type { Freshness, Staleness } from "./types.js";

const GRADES: readonly Freshness[] = ["FRESH", "SLIGHTLY_STALE", "STALE", "VERY_STALE"];

/** How many of the thresholds a value is over. */
function over(value: number, ...thresholds: number[]): number {
  return thresholds.filter((threshold) => value > threshold).length;
}

export function missingFrom({ workspace }: Setting, paths: readonly string[]): string[] {
  return paths.filter((path) => !existsSync(resolve(workspace.path, path)));
}

export async function stalenessOf(setting: Setting, opened: Opened): Promise<Staleness> {
  const { handoff, parsed } = opened;
  const head = await readHead(setting.workspace.path, setting.env);
  const history = head.commit === null ? undefined : await historySince(setting, opened, head.commit);
  const { commits, files } = history ?? { commits: [], files: [] };
  const missingFiles = missingFrom(setting, parsed.references.inTables);
  const days = (setting.clock() - Date.parse(handoff.createdAt)) / DAY;
  const hasMoved = history !== undefined && handoff.branch !== null && handoff.branch !== head.branch;
  const orMore = commits.length === MOST_COMMITS ? " or more" : "";

  const signs: [points: number, reason: string][] = [
    [over(days, 1, 7, 30), `It is ${days < 2 ? "over a day" : `${Math.floor(days)} days`} old.`],
    [over(commits.length, 5, 20, 50), `${commits.length}${orMore} commits have been made since.`],
    [over(files.length, 5, 20), `${files.length}${orMore} files have changed since.`],
    [over(missingFiles.length, 0, 5), `Files in its tables are missing: ${mention(missingFiles)}.`],
    [
      hasMoved ? 2 : 0,
      `It was written on ${handoff.branch}, and this is ${head.branch ?? "a detached HEAD"}.`,
    ],
  ];
  const points = signs.reduce((sum, [each]) => sum + each, 0);
  const reasons = signs.filter(([each]) => each > 0).map(([, reason]) => reason);
  if (history === undefined)
    reasons.push("There is no git history to compare, so only its age and files count.");
  return {
    freshness: GRADES[over(points, 0, 2, 4)] as Freshness,
    stale: points > 2,
    points,
    reasons,
    currentBranch: head.branch,
    commitsSince: history?.commits ?? null,
    changedFiles: files,
    missingFiles,
  };
}

/** From the commit that the handoff names, or by time where it names none that is known here. */
async function historySince(
  setting: Setting,
  { handoff, parsed }: Opened,
  head: string,
): Promise<History | undefined> {
  if (parsed.commit !== null && head.startsWith(parsed.commit)) return { commits: [], files: [] };
  try {
    const exact = parsed.commit === null ? undefined : await readHistory(setting, `${parsed.commit}..HEAD`);
    return (
      exact ?? (await readHistory(setting, `--max-age=${Math.floor(Date.parse(handoff.createdAt) / 1000)}`))
    );
  } catch (error) {
    // A briefing is still wanted where git cannot run.
    if (error instanceof YardmasterError && error.code === "GIT_FAILED") return undefined;
    throw error;
  }
}
