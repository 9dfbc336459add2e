import { useLayoutEffect } from "preact/hooks";
import { go, type Route, SECTIONS } from "./data/route.js";

/** Digits choose a section, `g` swaps columns and graph, `/` goes to the search box, and Escape closes the task. */
export function useShortcuts(route: Route): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
      const section = SECTIONS[Number(event.key) - 1];
      if (section !== undefined) go({ view: section.views[0] });
      else if (event.key === "Escape") go({ ...route, task: undefined });
      else if (event.key === "g" && route.view === "graph") go({ ...route, view: "tasks" });
      else if (event.key === "g")
        go(route.view === "tasks" ? { ...route, view: "graph" } : { view: "graph" });
      else if (event.key === "/") document.querySelector<HTMLElement>("input[type=search]")?.focus();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [route]);
}
