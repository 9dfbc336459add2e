import type { GraphTask, TaskGraph } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Route } from "../data/route.js";
import { GraphView } from "../graph/graph-view.js";
import { Empty } from "../parts/loaded.js";
import { SearchBox } from "../parts/search-box.js";
import { Tabs } from "../parts/tabs.js";
import { figure } from "../parts/wording.js";
import { Columns } from "./columns.js";
import { matching } from "./state.js";

export function TasksView({ route, graph }: { route: Route; graph: TaskGraph }): VNode {
  const tasks = useMemo(() => matching(graph.tasks, route.q), [graph, route.q]);
  // A path of one task says nothing.
  const path = useMemo(() => (graph.criticalPath.length > 1 ? graph.criticalPath : []), [graph]);
  if (graph.tasks.length === 0)
    return (
      <Empty
        title="No tasks yet"
        hint={'Add one with `agent-tasks add "My first task"`, and it appears here.'}
      />
    );

  const Body = route.view === "graph" ? GraphView : Columns;
  return (
    <>
      <div class="toolbar">
        <Tabs
          label="Layout"
          tabs={[
            { name: "Columns", to: { ...route, view: "tasks" }, isCurrent: route.view === "tasks" },
            { name: "Graph", to: { ...route, view: "graph" }, isCurrent: route.view === "graph" },
          ]}
        />
        <SearchBox route={route} label="Filter tasks" />
        <Progress tasks={graph.tasks} />
      </div>
      {tasks.length === 0 ? (
        <Empty title="No task matches" hint="Every word must be in its id, title, labels, holder or state." />
      ) : (
        <Body route={route} tasks={tasks} criticalPath={path} />
      )}
    </>
  );
}

function Progress({ tasks }: { tasks: GraphTask[] }): VNode {
  const total = tasks.filter(({ status }) => status !== "cancelled").length;
  const done = tasks.filter(({ status }) => status === "done").length;
  return (
    <label class="progress">
      {figure(done)} of {figure(total)} done
      <progress max={total} value={done} />
    </label>
  );
}
