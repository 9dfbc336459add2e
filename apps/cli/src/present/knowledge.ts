import type { KnowledgeEntry, Pitfall } from "@yardmaster/memory-core";
import { indented, toned, type View } from "../output/view.js";

export function marksOf({ pinned, stale }: KnowledgeEntry): string {
  return pinned ? "[PINNED]" : stale ? "[STALE]" : "";
}

export function pitfallInFull({ id, problem, solution, module, tags }: Pitfall): View {
  const about = [module ?? [], tags].flat().join(", ");
  return [[toned("strong", id), ` ${problem}`, toned("faint", about && ` (${about})`)], indented(solution)];
}
