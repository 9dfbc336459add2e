import type { Task } from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import { oneLine } from "../output/escape.js";
import { type Block, toned, type View } from "../output/view.js";
import { stateCell, stateOf } from "./tasks.js";

/** Deeper tasks are drawn at this depth, or a long chain's indentation would grow with its square. */
const DEEPEST_INDENT = 16;

const FILLS: Record<string, string> = {
  ready: "#c8e6c9",
  claimed: "#ffe9a8",
  lapsed: "#ffe9a8",
  review: "#d1c4e9",
  failed: "#ffcdd2",
  done: "#e0e0e0",
  cancelled: "#e0e0e0",
};

/** Each task once: under its parent, or else under the first task that it waits for. */
export function drawTree(tasks: readonly Task[]): View {
  const drawn = new Set(tasks.map(({ id }) => id));
  const below = new Map<string | undefined, Task[]>();
  for (const task of tasks) {
    const above = [task.parent ?? [], task.dependsOn].flat().find((id) => drawn.has(id));
    if (!below.has(above)) below.set(above, []);
    below.get(above)?.push(task);
  }

  const lines: Block[] = [];
  const pending = (below.get(undefined) ?? []).toReversed().map((task) => ({ task, branch: "", trunk: "" }));
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const { task, branch, trunk } = next;
    const facts = [
      task.status === "claimed" && `held by ${task.assignee}`,
      task.parent !== null && `part of ${task.parent}`,
      task.dependsOn.length > 0 && `after ${mention(task.dependsOn)}`,
    ].filter(Boolean);
    const remark = facts.length > 0 ? ` (${facts.join("; ")})` : "";
    lines.push([
      toned("faint", branch),
      toned("strong", task.id),
      " [",
      stateCell(task),
      `] ${task.title}`,
      toned("faint", remark),
    ]);
    const shallow = trunk.slice(0, 3 * DEEPEST_INDENT);
    for (const [fromLast, child] of (below.get(task.id) ?? []).toReversed().entries()) {
      pending.push({
        task: child,
        branch: shallow + (fromLast ? "├─ " : "└─ "),
        trunk: shallow + (fromLast ? "│  " : "   "),
      });
    }
  }
  return lines;
}

interface Edge {
  from: string;
  to: string;
  isPart: boolean;
}

/** Arrows run from what comes first to what waits for it. */
function edgesOf(tasks: readonly Task[]): Edge[] {
  const drawn = new Set(tasks.map(({ id }) => id));
  return tasks
    .flatMap(({ id, parent, dependsOn }) => [
      ...dependsOn.map((from) => ({ from, to: id, isPart: false })),
      ...(parent === null ? [] : [{ from: id, to: parent, isPart: true }]),
    ])
    .filter(({ from, to }) => drawn.has(from) && drawn.has(to));
}

export function drawMermaid(tasks: readonly Task[]): string {
  // Nodes are numbered, since an id could be a Mermaid keyword, and markup in a label is spelled as entities.
  const node = new Map(tasks.map(({ id }, index) => [id, `n${index}`]));
  const label = (text: string): string =>
    oneLine(text).replace(/["#&<>`%$\\]/g, (mark) => `#${mark.charCodeAt(0)};`);
  const states = new Set(tasks.map(stateOf));
  return [
    "flowchart TD",
    ...tasks.map(
      (task) => `  ${node.get(task.id)}["${label(`${task.id}: ${task.title}`)}"]:::${stateOf(task)}`,
    ),
    ...edgesOf(tasks).map(
      ({ from, to, isPart }) => `  ${node.get(from)} ${isPart ? "-.->" : "-->"} ${node.get(to)}`,
    ),
    ...[...states].map((state) => `  classDef ${state} fill:${FILLS[state] ?? "#ffffff"},color:#000000`),
  ].join("\n");
}

export function drawDot(tasks: readonly Task[]): string {
  const quoted = (text: string): string => `"${oneLine(text).replace(/["\\]/g, "\\$&")}"`;
  const fill = (task: Task): string => FILLS[stateOf(task)] ?? "#ffffff";
  return [
    "digraph tasks {",
    '  node [shape=box, style="rounded,filled"];',
    ...tasks.map(
      (task) =>
        `  ${quoted(task.id)} [label=${quoted(`${task.id}: ${task.title}`)}, fillcolor="${fill(task)}"];`,
    ),
    ...edgesOf(tasks).map(
      ({ from, to, isPart }) => `  ${quoted(from)} -> ${quoted(to)}${isPart ? " [style=dashed]" : ""};`,
    ),
    "}",
  ].join("\n");
}
