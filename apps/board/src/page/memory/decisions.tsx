import type { Decision } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { linkTo, type Route } from "../data/route.js";
import { useRead } from "../data/use-read.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Prose, Tags } from "../parts/text.js";
import { Ago } from "../parts/time.js";
import { Shelf } from "./shelf.js";

export function Decisions({ route }: { route: Route }): VNode {
  return (
    <Shelf
      route={route}
      reading={useRead("decisions", [])}
      rowOf={({ topic, decision, createdAt, supersedes }) => ({
        title: topic,
        snippet: decision,
        at: createdAt,
        tags: [supersedes !== null && "revised"],
      })}
      Detail={Chain}
      whenEmpty={
        <Empty
          title="No decisions yet"
          hint="Record one with `agent-decision log TOPIC DECISION REASONING`."
        />
      }
    />
  );
}

function Chain({ id }: { id: string }): VNode {
  return (
    <Loaded reading={useRead("decision", [id])}>
      {({ topic, chain }) => (
        <>
          <h2>{topic}</h2>
          <ol class="chain">
            {chain.toReversed().map((decision) => (
              <Step key={decision.id} {...decision} />
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}

function Step({
  id,
  decision,
  reasoning,
  alternatives,
  tags,
  task,
  agent,
  createdAt,
  supersededBy,
}: Decision): VNode {
  return (
    <li class={supersededBy === null ? "box done" : "box cancelled"}>
      <p class="meta wrap">
        <span class="state">{supersededBy === null ? "In force" : "Superseded"}</span>
        <b>{agent}</b> <Ago at={createdAt} /> <span class="id">{id}</span> <Tags names={tags} />
      </p>
      <h3>{decision}</h3>
      <Prose text={reasoning} />
      {alternatives.length > 0 && <p class="hint">Turned down: {alternatives.join("; ")}</p>}
      {task !== null && (
        <p class="hint">
          Made for <a href={linkTo({ view: "decisions", id, task })}>{task}</a>
        </p>
      )}
    </li>
  );
}
