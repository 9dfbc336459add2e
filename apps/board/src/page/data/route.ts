import { useLayoutEffect, useMemo, useState } from "preact/hooks";

export type View = "tasks" | "graph" | "agents" | "knowledge" | "decisions" | "handoffs" | "checkpoints";

export const SECTIONS: { name: string; views: [View, ...View[]] }[] = [
  { name: "Tasks", views: ["tasks", "graph"] },
  { name: "Agents", views: ["agents"] },
  { name: "Memory", views: ["knowledge", "decisions", "handoffs", "checkpoints"] },
];

/** All that a link says, as in `#/graph?q=api&task=schema`. */
export interface Route {
  view: View;
  /** The task whose panel is open. */
  task?: string;
  /** The record that a memory view shows. */
  id?: string;
  /** The words in the search box. */
  q?: string;
  /** `all` or `unfinished`: what the graph takes in. */
  show?: string;
}

export function linkTo({ view, ...rest }: Route): string {
  const query = new URLSearchParams(Object.entries(rest).filter(([, value]) => value)).toString();
  return query === "" ? `#/${view}` : `#/${view}?${query}`;
}

export function go(route: Route): void {
  location.hash = linkTo(route);
}

/** Changes the link at once, and without a step in the browser's history. */
export function amend(route: Route): void {
  history.replaceState(null, "", linkTo(route));
  dispatchEvent(new Event("hashchange"));
}

function parseRoute(hash: string): Route {
  const [path, ...query] = hash.split("?");
  const view = SECTIONS.flatMap(({ views }) => views).find((name) => path === `#/${name}`) ?? "tasks";
  return { ...Object.fromEntries(new URLSearchParams(query.join("?"))), view };
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return useMemo(() => parseRoute(hash), [hash]);
}
