import type { ActiveAgent, Listing, Message } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { linkTo, type Route } from "../data/route.js";
import { useRead } from "../data/use-read.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Prose, Rest, Section } from "../parts/text.js";
import { Ago, Lease } from "../parts/time.js";
import { Timeline } from "./timeline.js";

const MOST_LISTED = 6;

export function AgentsView({ route }: { route: Route }): VNode {
  const who = useRead("who", []);
  const timeline = useRead("timeline", []);
  const messages = useRead("messages", []);
  return (
    <div class="agents">
      <div>
        <Section title="Active agents">
          <Loaded reading={who}>
            {({ items, total }) =>
              total === 0 ? (
                <Empty
                  title="Nobody is active"
                  hint="An agent is here while it holds a task or files, and for an hour after it writes."
                />
              ) : (
                <>
                  <div class="roster">
                    {items
                      .toSorted((a, b) => b.claims.length - a.claims.length || a.id.localeCompare(b.id))
                      .map((agent) => (
                        <Agent key={agent.id} agent={agent} route={route} />
                      ))}
                  </div>
                  <Rest shown={items.length} total={total} />
                </>
              )
            }
          </Loaded>
        </Section>
        <Section title="Timeline">
          <Loaded reading={timeline}>
            {({ items, total }) => (
              <>
                <Timeline stints={items} route={route} />
                <Rest shown={items.length} total={total} />
              </>
            )}
          </Loaded>
        </Section>
      </div>
      <Section title="Messages">
        <Loaded reading={messages}>{(listing) => <Messages {...listing} />}</Loaded>
      </Section>
    </div>
  );
}

function Agent({ agent, route }: { agent: ActiveAgent; route: Route }): VNode {
  const { id, claims, files, unread, lastSeenAt, workspace } = agent;
  return (
    <article class="box agent">
      <p class={claims.length > 0 ? "meta claimed" : "meta"}>
        <b class="holder" title={workspace ?? undefined}>
          {id}
        </b>
        {unread > 0 && <span class="tag">{unread} unread</span>}
        {lastSeenAt !== null && <Ago at={lastSeenAt} />}
      </p>
      {claims.slice(0, MOST_LISTED).map((claim) => (
        <a key={claim.id} class="line" href={linkTo({ ...route, task: claim.id })}>
          <span class="title">{claim.title}</span> <Lease until={claim.leaseExpiresAt} />
        </a>
      ))}
      <Rest shown={MOST_LISTED} total={claims.length} />
      {claims.length === 0 && <p class="hint">Holds no task.</p>}
      {files.length > 0 && (
        <p class="meta wrap">
          Reserved
          {files.slice(0, MOST_LISTED).map((file) => (
            <code key={file.id} title={file.reason ?? undefined}>
              {file.id}
            </code>
          ))}
        </p>
      )}
      <Rest shown={MOST_LISTED} total={files.length} />
    </article>
  );
}

function Messages({ items, total }: Listing<Message>): VNode {
  if (total === 0)
    return <Empty title="No messages" hint="Agents write to one another with `agent-share send`." />;
  return (
    <div class="box">
      {items.map(({ id, from, to, text, createdAt, acknowledgedBy }) => (
        <article key={id} class="entry">
          <p class="meta wrap">
            <b>{from}</b> to <b>{to}</b> <Ago at={createdAt} />
            {acknowledgedBy.length === 0 && <span class="tag">unread</span>}
          </p>
          <Prose text={text} />
        </article>
      ))}
      <Rest shown={items.length} total={total} />
    </div>
  );
}
