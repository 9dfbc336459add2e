import type { GraphTask } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Route } from "../data/route.js";
import { figure } from "../parts/wording.js";
import { Card } from "./card.js";
import { type State, stateOf } from "./state.js";

const PAGE = 30;

interface ColumnKind {
  name: string;
  states: [State, ...State[]];
  /** A column without these words is left out while it is empty. */
  whenEmpty?: string;
}

const COLUMNS: ColumnKind[] = [
  { name: "Waiting", states: ["waiting", "deferred"], whenEmpty: "Nothing waits." },
  { name: "Ready", states: ["ready"], whenEmpty: "Nothing can be claimed." },
  { name: "In progress", states: ["claimed"], whenEmpty: "Nobody holds a task." },
  { name: "In review", states: ["review"] },
  { name: "Needs attention", states: ["failed", "stuck"] },
  { name: "Finished", states: ["done", "cancelled"], whenEmpty: "Nothing is finished." },
];

export interface TasksProps {
  route: Route;
  tasks: GraphTask[];
  criticalPath: string[];
}

export function Columns({ route, tasks, criticalPath }: TasksProps): VNode {
  const critical = new Set(criticalPath);
  return (
    <div class="columns">
      {COLUMNS.map((kind) => (
        <Column key={kind.name} kind={kind} route={route} critical={critical} tasks={tasksIn(kind, tasks)} />
      ))}
    </div>
  );
}

/** Finished tasks go newest first, and the others by priority. */
function tasksIn({ states }: ColumnKind, tasks: GraphTask[]): GraphTask[] {
  const found = states.flatMap((state) =>
    tasks.filter((task) => stateOf(task) === state).sort((a, b) => a.priority - b.priority),
  );
  return states[0] === "done" ? found.sort((a, b) => finishTime(b) - finishTime(a)) : found;
}

function finishTime({ finishedAt }: GraphTask): number {
  return finishedAt === null ? 0 : Date.parse(finishedAt);
}

function Column(props: {
  kind: ColumnKind;
  route: Route;
  tasks: GraphTask[];
  critical: Set<string>;
}): VNode | null {
  const { kind, route, tasks, critical } = props;
  const [limit, setLimit] = useState(PAGE);
  if (tasks.length === 0 && kind.whenEmpty === undefined) return null;
  return (
    <section class={`column ${kind.states[0]}`} aria-label={kind.name}>
      <h2>
        {kind.name} <span class="count">{figure(tasks.length)}</span>
      </h2>
      <div class="cards">
        {tasks.slice(0, limit).map((task) => (
          <Card key={task.id} task={task} route={route} isCritical={critical.has(task.id)} />
        ))}
        {tasks.length === 0 && <p class="hint">{kind.whenEmpty}</p>}
        {tasks.length > limit && (
          <button type="button" class="more" onClick={() => setLimit(limit + PAGE)}>
            {figure(tasks.length - limit)} more
          </button>
        )}
      </div>
    </section>
  );
}
