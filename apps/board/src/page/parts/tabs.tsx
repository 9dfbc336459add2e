import type { VNode } from "preact";
import { linkTo, type Route } from "../data/route.js";

interface Tab {
  name: string;
  to: Route;
  isCurrent: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ name, to, isCurrent }) => (
        <a key={name} href={linkTo(to)} aria-current={isCurrent ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
