import type { IndexProgress, Listing, SearchHit } from "@yardmaster/memory-core";
import { STDERR, write } from "../output/streams.js";
import { toned, type View } from "../output/view.js";

const PROGRESS_STEPS = 5;

export function hitTable({ items }: Listing<SearchHit>): View {
  if (items.length === 0) return [{ aside: "Nothing matches." }];
  const hasProjects = items.some(({ project }) => project !== undefined);
  const rows = items.map((hit) => [
    ...(hasProjects ? [hit.project ?? ""] : []),
    hit.kind,
    hit.id,
    { time: hit.at },
    hit.supersededBy === undefined
      ? passageOf(hit)
      : toned("faint", `(superseded by ${hit.supersededBy}) ${passageOf(hit)}`),
  ]);
  return [{ columns: [...(hasProjects ? ["project"] : []), "kind", "id", "when", "passage"], rows }];
}

function passageOf({ id, title, snippet }: SearchHit): string {
  return title === id || snippet.startsWith(title) ? snippet : `${title}: ${snippet}`;
}

/** Says how far the index has got, in a few lines however large it is. */
export function indexProgress(): (progress: IndexProgress) => void {
  let shown: number | undefined;
  return ({ done, total }) => {
    const step = Math.floor((done / total) * PROGRESS_STEPS);
    if (step !== shown) write(STDERR, `Indexing for search: ${done} of ${total} records.\n`);
    shown = step;
  };
}
