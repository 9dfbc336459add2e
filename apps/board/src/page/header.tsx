import type { VNode } from "preact";
import { type Connection, useConnection } from "./data/live.js";
import { linkTo, type Route, SECTIONS } from "./data/route.js";

const CONNECTION_NAMES: Record<Connection, string> = {
  connecting: "Connecting",
  live: "Live",
  lost: "Reconnecting",
  refused: "Disconnected",
};

export function Header({ route, project }: { route: Route; project: string | undefined }): VNode {
  const connection = useConnection();
  return (
    <>
      <header class="top">
        <h1>
          <span class="brand">Yardmaster</span> <span class="project">{project}</span>
        </h1>
        <nav aria-label="Sections">
          {SECTIONS.map(({ name, views }, index) => (
            <a
              key={name}
              href={linkTo({ view: views[0] })}
              title={`Press ${index + 1}`}
              aria-current={views.includes(route.view) ? "page" : undefined}
            >
              {name}
            </a>
          ))}
        </nav>
        <span class="connection" role="status" data-connection={connection}>
          {CONNECTION_NAMES[connection]}
        </span>
      </header>
      {connection === "lost" && (
        <p class="banner" role="alert">
          The connection is lost, so this may be out of date. It comes back by itself while{" "}
          <code>yd board</code> is running.
        </p>
      )}
      {connection === "refused" && (
        <p class="banner" role="alert">
          The board no longer accepts this link. Open the one that <code>yd board</code> printed last.
        </p>
      )}
    </>
  );
}
