import { deadlockingLinks } from "../../tasks/graph/deadlock.js";
import type { Link } from "../../tasks/graph/wait-graph.js";
import { compare } from "../export/json-lines.js";
import { type Fact, type Facts, REMOVED, removal } from "./facts.js";
import type { SyncReport } from "./types.js";

/**
 * Changes that were each sound may break the graph's rules together. This undoes the fewest, going by
 * the facts alone, so that every clone makes the same choice.
 */
export function mendGraph(facts: Facts): SyncReport["settled"] {
  const settled: SyncReport["settled"] = [];
  const isTask = (id: unknown): boolean => facts.get(`task ${id}`)?.row[REMOVED] === false;
  const undo = (id: string, reason: string): void => {
    const fact = facts.get(id) as Fact;
    const { is, row, at } = fact;
    const orphan = { is, row: { ...row, parent: null }, at: { ...at, parent: (at.parent ?? 0) + 1 } };
    facts.set(id, is === "task" ? orphan : removal(fact, (at[REMOVED] ?? 0) + 1));
    settled.push({ id, reason: `${is === "task" ? "its parent" : "it"} is left out: ${reason}` });
  };

  const links: (Link & { id: string; stamp: number })[] = [];
  for (const [id, { is, row, at }] of facts) {
    if (row[REMOVED]) continue;
    if ((is === "note" || is === "dependency") && !isTask(row.task)) undo(id, `${row.task} was removed`);
    else if (is === "dependency")
      links.push({
        id,
        stamp: at[REMOVED] ?? 0,
        kind: is,
        task: row.task as string,
        target: row.dependsOn as string,
      });
    else if (is === "task" && isTask(row.parent ?? ""))
      links.push({
        id,
        stamp: at.parent ?? 0,
        kind: "parent",
        task: row.id as string,
        target: row.parent as string,
      });
    else if (is === "task" && row.parent !== null) undo(id, `${row.parent} was removed`);
  }
  links.sort((a, b) => a.stamp - b.stamp || compare(a.id, b.id));
  const loops = deadlockingLinks([], links);
  for (const link of links) if (loops.has(link)) undo(link.id, `it would deadlock: ${loops.get(link)}`);
  return settled;
}
