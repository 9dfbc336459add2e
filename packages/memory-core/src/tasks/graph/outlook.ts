import type { Reader } from "../../store/engine.js";
import { cancelledObstacle, childObstacle, dependencyObstacle } from "../obstacles.js";
import { type InheritedGates, isActive, UNFINISHED } from "../readiness.js";
import type { Dependency, DependencyRow } from "../records.js";
import type { Obstacle, StuckTask, TaskStatus } from "../types.js";
import { throwDeadlock } from "./deadlock.js";
import { isFinish, type Link, type Step, WaitGraph } from "./wait-graph.js";

/** What the whole graph says of the work that is left. */
export interface Outlook {
  stuck: StuckTask[];
  criticalPath: string[];
}

interface Node {
  id: string;
  title: string;
  status: TaskStatus;
  parent: string | null;
}

/** The longest run of unfinished tasks that ends at a step, linked from last to first. */
interface Chain {
  id: string;
  length: number;
  before: Chain | undefined;
}

export async function outlookOf({ db }: Reader): Promise<Outlook> {
  const nodes: Node[] = await db
    .selectFrom("tasks")
    .select(["id", "title", "status", "parent"])
    // A done task matters only where it hands an obstacle down to its children.
    .where((eb) =>
      eb.or([eb("status", "<>", "done"), eb("waitsOnDependency", "=", 1), eb("hiddenUntil", ">", 0)]),
    )
    .orderBy("ordinal")
    .execute();
  const unmet = await db
    .selectFrom("dependencies")
    .select(["task", "dependsOn"])
    .where("met", "=", 0)
    .execute();
  return outlookOver(nodes, unmet);
}

/** For a caller that has read every task, in the order added, and every dependency. */
export function outlookOfAll(
  tasks: readonly (Node & InheritedGates)[],
  dependencies: readonly DependencyRow[],
): Outlook {
  return outlookOver(
    tasks.filter((task) => task.status !== "done" || task.waitsOnDependency === 1 || task.hiddenUntil > 0),
    dependencies.filter(({ met }) => met === 0),
  );
}

function outlookOver(nodes: readonly Node[], unmet: readonly Dependency[]): Outlook {
  const tasks = new Map(nodes.map((node) => [node.id, node]));
  const links: Link[] = unmet.map(({ task, dependsOn }) => ({ kind: "dependency", task, target: dependsOn }));
  for (const { id, parent } of nodes)
    if (parent !== null && tasks.has(parent)) links.push({ kind: "parent", task: id, target: parent });

  const graph = new WaitGraph(links, tasks.keys());
  const order = graph.order((loop) => throwDeadlock(graph, loop));
  return { stuck: stuckTasks(graph, order, tasks), criticalPath: criticalPath(graph, order, tasks) };
}

function isUnfinished(task: Node | undefined): task is Node {
  return task !== undefined && UNFINISHED.includes(task.status);
}

function criticalPath(graph: WaitGraph, order: readonly Step[], tasks: ReadonlyMap<string, Node>): string[] {
  const chains = new Array<Chain | undefined>(order.length);
  let longest: Chain | undefined;
  for (const step of order) {
    const id = graph.taskOf(step);
    if (isFinish(step) && !isUnfinished(tasks.get(id))) continue;
    let before: Chain | undefined;
    for (const { on } of graph.waitsOf(step))
      if ((chains[on]?.length ?? 0) > (before?.length ?? 0)) before = chains[on];
    const chain = isFinish(step) ? { id, length: (before?.length ?? 0) + 1, before } : before;
    chains[step] = chain;
    if ((chain?.length ?? 0) > (longest?.length ?? 0)) longest = chain;
  }
  const path: string[] = [];
  for (let chain = longest; chain !== undefined; chain = chain.before) path.push(chain.id);
  return path.reverse();
}

/** A task is stuck when it waits, however indirectly, for something that no work under way will mend. */
function stuckTasks(graph: WaitGraph, order: readonly Step[], tasks: ReadonlyMap<string, Node>): StuckTask[] {
  const causes = new Array<Obstacle | undefined>(order.length);
  for (const step of order) {
    const id = graph.taskOf(step);
    if (isFinish(step) && !isUnfinished(tasks.get(id))) continue;
    for (const { on, link } of graph.waitsOf(step)) {
      causes[step] ??= (link && lastingObstacle(id, link, tasks.get(graph.taskOf(on))?.status)) ?? causes[on];
    }
  }
  return [...tasks.values()].flatMap(({ id, title, status }) => {
    const root = causes[graph.finishOf(id)];
    if (root === undefined || !isActive(status)) return [];
    return { id, title, blockedBy: root.id, cause: root.message, wayOut: root.wayOut ?? "" };
  });
}

/** @param status that of the task at the link's other end */
function lastingObstacle(id: string, link: Link, status: TaskStatus | undefined): Obstacle | undefined {
  if (status !== undefined && status !== "failed" && status !== "cancelled") return undefined;
  if (link.kind === "dependency") return dependencyObstacle(id, id, link.target, status ?? "missing");
  if (link.task === id) return status === "cancelled" ? cancelledObstacle(id, link.target) : undefined;
  return status === "failed" ? childObstacle(id, link.task, status) : undefined;
}
