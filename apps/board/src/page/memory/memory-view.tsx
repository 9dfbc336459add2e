import type { VNode } from "preact";
import type { Route } from "../data/route.js";
import { SearchBox } from "../parts/search-box.js";
import { Tabs } from "../parts/tabs.js";
import { Checkpoints } from "./checkpoints.js";
import { Decisions } from "./decisions.js";
import { Handoffs } from "./handoffs.js";
import { Knowledge } from "./knowledge.js";
import { SearchResults } from "./search-results.js";

const SHELVES = [
  { view: "knowledge", name: "Knowledge", Body: Knowledge },
  { view: "decisions", name: "Decisions", Body: Decisions },
  { view: "handoffs", name: "Handoffs", Body: Handoffs },
  { view: "checkpoints", name: "Checkpoints", Body: Checkpoints },
] as const;

export function MemoryView({ route }: { route: Route }): VNode {
  const query = route.q?.trim();
  const { Body } = SHELVES.find(({ view }) => view === route.view) ?? SHELVES[0];
  return (
    <>
      <div class="toolbar">
        <Tabs
          label="Kind of record"
          tabs={SHELVES.map(({ view, name }) => ({
            name,
            to: { view },
            isCurrent: !query && view === route.view,
          }))}
        />
        <SearchBox route={route} label="Search the whole memory" />
      </div>
      {query ? <SearchResults query={query} route={route} /> : <Body route={route} />}
    </>
  );
}
