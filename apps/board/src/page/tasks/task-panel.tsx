import type { GraphTask, TaskDetail, TaskGraph } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { linkTo, type Route } from "../data/route.js";
import { useRead } from "../data/use-read.js";
import { Loaded } from "../parts/loaded.js";
import { Hint, Prose, Rest, Section, Tags } from "../parts/text.js";
import { Ago, Lease } from "../parts/time.js";
import { RunnerLog } from "./runner-log.js";
import { STATE_NAMES, stateOf } from "./state.js";

const MOST_LISTED = 25;

interface Surroundings {
  route: Route;
  known: Map<string, GraphTask>;
}

export function TaskPanel({
  id,
  route,
  graph,
}: {
  id: string;
  route: Route;
  graph: TaskGraph | undefined;
}): VNode {
  const reading = useRead("task", [id]);
  const known = useMemo(() => new Map(graph?.tasks.map((task) => [task.id, task])), [graph]);
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    panel.current?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, []);
  return (
    <aside class="panel" aria-label={`Task ${id}`} tabIndex={-1} ref={panel}>
      <div class="meta">
        <span class="id">{id}</span>
        <a
          class="close"
          href={linkTo({ ...route, task: undefined })}
          aria-label="Close"
          title="Close (Escape)"
        >
          ×
        </a>
      </div>
      <Loaded reading={reading}>{(task) => <Detail task={task} route={route} known={known} />}</Loaded>
    </aside>
  );
}

function Detail({ task, ...around }: Surroundings & { task: TaskDetail }): VNode {
  const state = stateOf({ ...task, stuck: around.known.get(task.id)?.stuck ?? false });
  return (
    <>
      <h2>{task.title}</h2>
      <p class={`meta wrap ${state}`}>
        <span class="state">{STATE_NAMES[state]}</span>
        {task.assignee !== null && <span class="holder">{task.assignee}</span>}
        {task.status === "claimed" && task.leaseExpiresAt !== null && <Lease until={task.leaseExpiresAt} />}
        {task.finishedAt !== null && <Ago at={task.finishedAt} />}
        <Tags names={[`P${task.priority}`, ...task.labels]} />
      </p>
      {task.status === "open" && task.obstacles.length > 0 && (
        <Section title="Why it waits">
          {task.obstacles.slice(0, MOST_LISTED).map(({ message, wayOut }) => (
            <div key={message} class={wayOut === null ? "callout" : "callout stuck"}>
              {message}
              {wayOut !== null && <Hint text={wayOut} />}
            </div>
          ))}
          <Rest shown={MOST_LISTED} total={task.obstacles.length} />
        </Section>
      )}
      <TextSection title="Result" text={task.result} />
      <TextSection title="Reviewer's feedback" text={task.feedback} />
      <TextSection title="Description" text={task.body} />
      <TextSection title="Files" text={task.files.join("\n")} />
      <Relatives title="Depends on" ids={task.dependsOn} {...around} />
      <Relatives title="Needed by" ids={task.dependents} {...around} />
      <Relatives title="Part of" ids={task.parent === null ? [] : [task.parent]} {...around} />
      <Relatives title="Subtasks" ids={task.children} {...around} />
      {task.notes.length > 0 && (
        <Section title="Notes">
          {task.notes.map((note) => (
            <div key={note.id} class="entry">
              <p class="meta">
                <b>{note.agent}</b> <Ago at={note.createdAt} />
              </p>
              <Prose text={note.text} />
            </div>
          ))}
        </Section>
      )}
      {task.decisions.length > 0 && (
        <Section title="Decisions">
          {task.decisions.map(({ id, topic, decision }) => (
            <a key={id} class="line" href={linkTo({ view: "decisions", id })}>
              <span class="title">{decision}</span> <span class="id">{topic}</span>
            </a>
          ))}
        </Section>
      )}
      <RunnerLog id={task.id} isHeld={task.status === "claimed"} />
    </>
  );
}

function TextSection({ title, text }: { title: string; text: string | null }): VNode | null {
  return text ? (
    <Section title={title}>
      <Prose text={text} />
    </Section>
  ) : null;
}

function Relatives({
  title,
  ids,
  route,
  known,
}: Surroundings & { title: string; ids: string[] }): VNode | null {
  if (ids.length === 0) return null;
  return (
    <Section title={title}>
      {ids.slice(0, MOST_LISTED).map((id) => {
        const task = known.get(id);
        return (
          <a key={id} class={`line ${task ? stateOf(task) : ""}`} href={linkTo({ ...route, task: id })}>
            <span class="title">{task?.title ?? id}</span>
            {task && <span class="state">{STATE_NAMES[stateOf(task)]}</span>}
          </a>
        );
      })}
      <Rest shown={MOST_LISTED} total={ids.length} />
    </Section>
  );
}
