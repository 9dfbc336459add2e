import type { KnowledgeVersion } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Route } from "../data/route.js";
import { useRead } from "../data/use-read.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Prose, Rest, Section, Tags } from "../parts/text.js";
import { Ago } from "../parts/time.js";
import { Shelf } from "./shelf.js";

export function Knowledge({ route }: { route: Route }): VNode {
  return (
    <Shelf
      route={route}
      reading={useRead("topics", [])}
      rowOf={({ id, description, body, updatedAt, pinned, stale }) => ({
        title: id,
        snippet: description || body,
        at: updatedAt,
        tags: [pinned && "pinned", stale && "stale"],
      })}
      Detail={Topic}
      whenEmpty={<Empty title="No knowledge yet" hint="Keep a fact with `agent-knowledge set TOPIC TEXT`." />}
    />
  );
}

function Topic({ id }: { id: string }): VNode {
  const topic = useRead("topic", [id]);
  const history = useRead("history", [id]).answer;
  return (
    <Loaded reading={topic}>
      {({ type, tags, body, updatedBy, updatedAt }) => (
        <>
          <h2>{id}</h2>
          <p class="meta wrap">
            <b>{updatedBy}</b> <Ago at={updatedAt} /> <Tags names={[type, ...tags]} />
          </p>
          <div class="box">
            <Prose text={body} />
          </div>
          {history && (
            <Section title="History">
              {history.items.map((version) => (
                <Version key={`${version.version} ${version.at}`} {...version} />
              ))}
              <Rest shown={history.items.length} total={history.total} />
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

function Version({ version, agent, action, at, body }: KnowledgeVersion): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="entry" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="meta">
          <b>Version {version}</b> <span>{agent}</span> <Ago at={at} /> <span class="tag">{action}</span>
        </span>
      </summary>
      {isOpen && <Prose text={body} />}
    </details>
  );
}
