import type { VNode } from "preact";
import { amend, type Route } from "../data/route.js";

export function SearchBox({ route, label }: { route: Route; label: string }): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={route.q ?? ""}
      onInput={(event) => amend({ ...route, q: event.currentTarget.value })}
    />
  );
}
