import type { SearchHit } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { linkTo, type Route } from "../data/route.js";
import { useRead } from "../data/use-read.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Rest } from "../parts/text.js";
import { Ago } from "../parts/time.js";

const TYPING_PAUSE_MS = 150;

export function SearchResults({ query, route }: { query: string; route: Route }): VNode {
  const [asked, setAsked] = useState(query);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(query), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [query]);
  return (
    <Loaded reading={useRead("search", [asked])}>
      {({ items, total }) =>
        items.length === 0 ? (
          <Empty title="Nothing matches" hint="Try fewer words, or other ones." />
        ) : (
          <div class="results">
            {items.map((hit) => (
              <a key={`${hit.kind} ${hit.id}`} class="row" href={linkOf(hit, route)}>
                <span class="title">{hit.title}</span>
                {hit.snippet !== hit.title && <span class="snippet">{hit.snippet}</span>}
                <span class="meta">
                  <span class="tag">{hit.kind}</span>
                  {hit.supersededBy !== undefined && <span class="tag">superseded</span>}
                  <Ago at={hit.at} />
                </span>
              </a>
            ))}
            <Rest shown={items.length} total={total} />
          </div>
        )
      }
    </Loaded>
  );
}

/** A kind that has no view of its own is shown by its passage alone. */
function linkOf({ kind, id }: SearchHit, route: Route): string | undefined {
  const places: Partial<Record<SearchHit["kind"], Route>> = {
    task: { ...route, task: id },
    knowledge: { view: "knowledge", id },
    decision: { view: "decisions", id },
    handoff: { view: "handoffs", id },
    message: { view: "agents" },
  };
  const place = places[kind];
  return place && linkTo(place);
}
