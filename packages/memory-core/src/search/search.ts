import type { FileProblem, FromFiles } from "../documents/types.js";
import { KINDS_WITH_FILES } from "../documents/working-copy/layout.js";
import { syncFiles } from "../documents/working-copy/working-copy.js";
import { takeInHandoffs } from "../handoffs/take-in.js";
import { badInput } from "../input/limits.js";
import { type Listing, rowLimit } from "../input/listing.js";
import { parseMoment } from "../input/time.js";
import { shelvesOf, withProblems } from "../knowledge/shelves.js";
import type { Session } from "../session.js";
import type { Filter } from "./candidates.js";
import { searchKinds } from "./kinds.js";
import { OtherProjects } from "./other-projects.js";
import { parseQuery } from "./query.js";
import { type Ranking, rank } from "./rank.js";
import { withIndex } from "./search-index.js";
import type { SearchHit, SearchOptions } from "./types.js";

const DEFAULT_HITS = 10;

/** The records that answer `text`, best first. Edits to their files are taken in beforehand. */
export async function search(
  session: Session,
  text: string,
  options: SearchOptions = {},
): Promise<FromFiles<Listing<SearchHit>>> {
  const limit = rowLimit(options, DEFAULT_HITS);
  const filter = await filterOf(session, options);
  const query = parseQuery(text);
  const kinds = KINDS_WITH_FILES.filter((kind) => filter.kinds?.includes(kind) ?? true);
  const others = options.allProjects ? session.service(OtherProjects).list() : [];

  const problems: FileProblem[][] = [];
  if (filter.kinds?.includes("handoff") ?? true) problems.push(await takeInHandoffs(session));
  const rankings: Ranking[] = [];
  for (const store of [...shelvesOf(session), ...others]) {
    if (kinds.length > 0) problems.push(await syncFiles(store, { kinds }));
    const ranking = await withIndex(store, (index) => rank(index, query, filter, limit), options.onProgress);
    if (options.allProjects) for (const hit of ranking.hits) hit.project = store.setting.location.project;
    rankings.push(ranking);
  }
  return withProblems(merge(rankings, limit), problems.flat());
}

async function filterOf(session: Session, { kinds, since }: SearchOptions): Promise<Filter> {
  const unknown = kinds?.find((kind) => !searchKinds().includes(kind));
  if (unknown !== undefined)
    throw badInput(
      `There is no kind of record called ${unknown}.`,
      `Choose from ${searchKinds().join(", ")}.`,
    );
  if (since === undefined) return { kinds, since };
  return { kinds, since: await session.read(async ({ now }) => parseMoment("start", since, now, -1)) };
}

/** A word that one store knows is no typo, whatever another made of it. */
function merge(rankings: readonly Ranking[], limit: number): Listing<SearchHit> {
  const sure = rankings.filter(({ isGuess }) => !isGuess);
  const kept = sure.length > 0 ? sure : rankings;
  const hits = kept.flatMap((ranking) => ranking.hits).sort((a, b) => b.score - a.score);
  return { items: hits.slice(0, limit), total: kept.reduce((sum, { total }) => sum + total, 0) };
}
