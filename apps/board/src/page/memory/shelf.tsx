import type { Listing } from "@yardmaster/memory-core";
import type { FunctionComponent, VNode } from "preact";
import { linkTo, type Route } from "../data/route.js";
import type { Reading } from "../data/use-read.js";
import { Loaded } from "../parts/loaded.js";
import { Rest, Tags } from "../parts/text.js";
import { Ago } from "../parts/time.js";

interface ShelfProps<Item> {
  route: Route;
  reading: Reading<Listing<Item>>;
  rowOf(item: Item): { title: string; snippet: string; at: string; tags: (string | false)[] };
  Detail: FunctionComponent<{ id: string; title: string }>;
  whenEmpty: VNode;
}

/** A list of records beside the one that is chosen, which at first is the top one. */
export function Shelf<Item extends { id: string }>({
  route,
  reading,
  rowOf,
  Detail,
  whenEmpty,
}: ShelfProps<Item>): VNode {
  return (
    <Loaded reading={reading}>
      {({ items, total }) => {
        const chosen = route.id ?? items[0]?.id;
        if (chosen === undefined) return whenEmpty;
        const listed = items.find(({ id }) => id === chosen);
        return (
          <div class="shelf" data-chosen={route.id !== undefined}>
            <nav aria-label="Records">
              {items.map((item) => {
                const { title, snippet, at, tags } = rowOf(item);
                return (
                  <a
                    key={item.id}
                    class="row"
                    href={linkTo({ view: route.view, id: item.id })}
                    aria-current={item.id === chosen ? "true" : undefined}
                  >
                    <span class="title">{title}</span>
                    <span class="snippet">{snippet.slice(0, 200)}</span>
                    <span class="meta">
                      <Ago at={at} /> <Tags names={tags.filter((tag) => tag !== false)} />
                    </span>
                  </a>
                );
              })}
              <Rest shown={items.length} total={total} />
            </nav>
            <article key={chosen} class="record">
              <a class="back" href={linkTo({ view: route.view })}>
                ← Back to the list
              </a>
              <Detail id={chosen} title={listed ? rowOf(listed).title : chosen} />
            </article>
          </div>
        );
      }}
    </Loaded>
  );
}
