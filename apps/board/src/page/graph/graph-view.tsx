import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Empty } from "../parts/loaded.js";
import { Tabs } from "../parts/tabs.js";
import { counted, figure } from "../parts/wording.js";
import { Card } from "../tasks/card.js";
import type { TasksProps } from "../tasks/columns.js";
import { chooseTasks } from "./choose.js";
import { Edges } from "./edges.js";
import { layOut, MOST_LINKS, NODE, shapeOf } from "./layout.js";
import { Viewport } from "./viewport.js";

/** A larger graph opens on its unfinished work. */
const SMALL_GRAPH = 40;

export function GraphView({ route, tasks, criticalPath }: TasksProps): VNode {
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const withFinished = route.show === undefined ? tasks.length <= SMALL_GRAPH : route.show === "all";
  const selected = route.task;
  const { shown, leading, leftOut, foldable } = chooseTasks(tasks, {
    withFinished,
    unfolded,
    criticalPath,
    selected,
  });
  const shape = shapeOf(shown);
  const layout = useMemo(() => layOut(shape, leading), [JSON.stringify(shape)]);
  const critical = new Set(criticalPath);

  const toggle = (id: string): void => {
    const next = new Set(unfolded);
    if (!next.delete(id)) next.add(id);
    setUnfolded(next);
  };

  return (
    <>
      <div class="graph">
        {shown.length === 0 ? (
          <Empty title="All of it is finished" hint="Choose All, below, to see what was done." />
        ) : (
          <Viewport
            layout={layout}
            subject={`${withFinished} ${unfolded.size} ${route.q}`}
            start={leading[0]}
            selected={selected}
          >
            <Edges layout={layout} criticalPath={criticalPath} selected={selected} />
            {shown.map((task) => {
              const place = layout.places.get(task.id);
              const subtasks = withFinished ? foldable.get(task.id) : undefined;
              return (
                <div
                  key={task.id}
                  class="node"
                  data-node={task.id}
                  style={{
                    left: `${place?.x}px`,
                    top: `${place?.y}px`,
                    width: `${NODE.width}px`,
                    height: `${NODE.height}px`,
                  }}
                >
                  <Card task={task} route={route} isCritical={critical.has(task.id)} />
                  {subtasks !== undefined && (
                    <button
                      type="button"
                      class="fold"
                      aria-expanded={unfolded.has(task.id)}
                      onClick={() => toggle(task.id)}
                    >
                      {unfolded.has(task.id) ? "−" : "+"} {counted(subtasks, "subtask")}
                    </button>
                  )}
                </div>
              );
            })}
          </Viewport>
        )}
      </div>
      <footer class="legend">
        <Tabs
          label="Tasks in the graph"
          tabs={[
            { name: "Unfinished", to: { ...route, show: "unfinished" }, isCurrent: !withFinished },
            { name: "All", to: { ...route, show: "all" }, isCurrent: withFinished },
          ]}
        />
        <span>
          {counted(shown.length, "task")}
          {leftOut > 0 && `; filter to reach ${figure(leftOut)} more`}
          {shape.links.length > MOST_LINKS &&
            `; ${counted(shape.links.length - MOST_LINKS, "link")} not drawn`}
        </span>
        <span class="key">Dependency</span>
        <span class="key subtask">Subtask</span>
        <span class="key path">Critical path</span>
      </footer>
    </>
  );
}
