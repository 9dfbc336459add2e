import { YardmasterError } from "../../errors.js";
import { type Link, type Wait, WaitGraph } from "./wait-graph.js";

const LONGEST_SHOWN = 24;
/** How many steps of loops an import untangles, beyond a few for each link. Many long loops take quadratic time. */
const MOST_TANGLED = 1_000_000;

/** Thrown with the links that make the loop, so that a caller can say where in a file they are. */
export class Deadlock extends YardmasterError {
  constructor(
    path: string,
    readonly links: readonly Link[],
  ) {
    super(
      "CYCLE",
      `That would deadlock: ${path}.`,
      "Drop one of these links. A parent already waits for its children, and they share its dependencies.",
    );
  }
}

function linksOf(loop: readonly Wait[]): Link[] {
  return [...new Set(loop.flatMap((wait) => wait.link ?? []))];
}

/** "a -> b -> a (b is a child of a)" */
function describeLoop(graph: WaitGraph, loop: readonly Wait[]): string {
  const tasks = loop.filter((wait) => wait.link !== null).map((wait) => graph.taskOf(wait.on));
  const path = [tasks.at(-1), ...tasks];
  if (path.length > LONGEST_SHOWN) {
    const hidden = path.length - LONGEST_SHOWN;
    path.splice(LONGEST_SHOWN / 2, hidden, `(${hidden} more)`);
  }
  const family = linksOf(loop)
    .filter((link) => link.kind === "parent")
    .slice(0, LONGEST_SHOWN / 2)
    .map((link) => `${link.task} is a child of ${link.target}`);
  return path.join(" -> ") + (family.length > 0 ? ` (${family.join("; ")})` : "");
}

export function throwDeadlock(graph: WaitGraph, loop: readonly Wait[]): never {
  throw new Deadlock(describeLoop(graph, loop), linksOf(loop));
}

export function refuseDeadlock(links: readonly Link[]): void {
  if (links.length === 0) return;
  const graph = new WaitGraph(links);
  graph.order((loop) => throwDeadlock(graph, loop));
}

/** Those of `proposed` to leave out so that the rest can join `standing`, each with the loop that it closes. */
export function deadlockingLinks(standing: readonly Link[], proposed: readonly Link[]): Map<Link, string> {
  const graph = new WaitGraph([...standing, ...proposed]);
  const fixed = new Set(standing);
  const leftOut = new Map<Link, string>();
  let allowance = MOST_TANGLED + 4 * proposed.length;
  graph.order((loop) => {
    allowance -= loop.length;
    if (allowance < 0) {
      throw new YardmasterError(
        "LIMIT_EXCEEDED",
        `The links make too many long loops to untangle. One is ${describeLoop(graph, loop)}.`,
        "Drop the links that close these loops, then try again.",
      );
    }
    const candidates = linksOf(loop).filter((link) => !fixed.has(link));
    // Losing a dependency changes less than losing a task's place in its tree.
    const link = candidates.findLast(({ kind }) => kind === "dependency") ?? candidates.at(-1);
    if (link === undefined) return throwDeadlock(graph, loop);
    leftOut.set(link, describeLoop(graph, loop));
    return link;
  });
  return leftOut;
}
