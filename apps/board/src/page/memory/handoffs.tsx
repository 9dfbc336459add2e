import type { VNode } from "preact";
import { linkTo, type Route } from "../data/route.js";
import { useRead } from "../data/use-read.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Prose, Section, Tags } from "../parts/text.js";
import { Ago } from "../parts/time.js";
import { Shelf } from "./shelf.js";

export function Handoffs({ route }: { route: Route }): VNode {
  return (
    <Shelf
      route={route}
      reading={useRead("handoffs", [])}
      rowOf={({ title, summary, createdAt, supersededBy }) => ({
        title,
        snippet: summary,
        at: createdAt,
        tags: [supersededBy !== null && "superseded"],
      })}
      Detail={Handoff}
      whenEmpty={
        <Empty
          title="No handoffs yet"
          hint="Leave a note for whoever carries on with `agent-context handoff create`."
        />
      }
    />
  );
}

function Handoff({ id }: { id: string }): VNode {
  return (
    <Loaded reading={useRead("handoff", [id], { once: true })}>
      {({ title, author, createdAt, branch, freshness, summary, nextSteps, chain, text }) => (
        <>
          <h2>{title}</h2>
          <p class="meta wrap">
            {author !== null && <b>{author}</b>} <Ago at={createdAt} />
            {branch !== null && <code>{branch}</code>}
            <Tags names={[freshness.toLowerCase().replace("_", " ")]} />
          </p>
          <Prose text={summary} />
          {nextSteps.length > 0 && (
            <Section title="Next steps">
              <ol>
                {nextSteps.map((step) => (
                  <li key={step}>{step}</li>
                ))}
              </ol>
            </Section>
          )}
          {chain.length > 0 && (
            <Section title="Continues from">
              {chain.map((earlier) => (
                <a key={earlier.id} class="line" href={linkTo({ view: "handoffs", id: earlier.id })}>
                  <span class="title">{earlier.title}</span> <Ago at={earlier.createdAt} />
                </a>
              ))}
            </Section>
          )}
          <Section title="As written">
            <div class="box source">
              <Prose text={text} />
            </div>
          </Section>
        </>
      )}
    </Loaded>
  );
}
