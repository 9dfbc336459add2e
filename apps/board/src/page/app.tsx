import type { TaskGraph } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { AgentsView } from "./agents/agents-view.js";
import { ClockProvider } from "./data/clock.js";
import { type Route, useRoute } from "./data/route.js";
import { useRead } from "./data/use-read.js";
import { Header } from "./header.js";
import { MemoryView } from "./memory/memory-view.js";
import { Loaded } from "./parts/loaded.js";
import { useShortcuts } from "./shortcuts.js";
import { TaskPanel } from "./tasks/task-panel.js";
import { TasksView } from "./tasks/tasks-view.js";

export function App(): VNode {
  const route = useRoute();
  const graph = useRead("graph", []);
  const project = graph.answer?.project;
  useShortcuts(route);
  useEffect(() => {
    if (project !== undefined) document.title = `${project} · Yardmaster`;
  }, [project]);

  return (
    <ClockProvider storeTime={graph.answer?.now}>
      <Header route={route} project={project} />
      <div class="body">
        <main>
          <Loaded reading={graph}>{(answer) => <CurrentView route={route} graph={answer} />}</Loaded>
        </main>
        {route.task !== undefined && (
          <TaskPanel key={route.task} id={route.task} route={route} graph={graph.answer} />
        )}
      </div>
    </ClockProvider>
  );
}

function CurrentView({ route, graph }: { route: Route; graph: TaskGraph }): VNode {
  if (route.view === "tasks" || route.view === "graph") return <TasksView route={route} graph={graph} />;
  if (route.view === "agents") return <AgentsView route={route} />;
  return <MemoryView route={route} />;
}
