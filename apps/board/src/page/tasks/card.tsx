import type { GraphTask } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { linkTo, type Route } from "../data/route.js";
import { Lease } from "../parts/time.js";
import { isFinished, STATE_NAMES, stateOf } from "./state.js";

export function Card({
  task,
  route,
  isCritical,
}: {
  task: GraphTask;
  route: Route;
  isCritical: boolean;
}): VNode {
  const state = stateOf(task);
  return (
    <a
      class="card"
      href={linkTo({ ...route, task: task.id })}
      title={task.title}
      data-task={task.id}
      data-state={state}
      aria-current={route.task === task.id ? "true" : undefined}
    >
      <span class="title">{task.title}</span>
      <span class="meta">
        <span class="id">{task.id}</span>
        {task.priority < 2 && !isFinished(task) && <span class="tag">P{task.priority}</span>}
        {isCritical && (
          <span class="tag critical" title="On the critical path">
            critical
          </span>
        )}
        {task.status !== "claimed" && <span class="state">{STATE_NAMES[state]}</span>}
      </span>
      {task.status === "claimed" && (
        <span class="meta">
          <span class="holder">{task.assignee}</span>
          {task.leaseExpiresAt !== null && <Lease until={task.leaseExpiresAt} />}
        </span>
      )}
    </a>
  );
}
