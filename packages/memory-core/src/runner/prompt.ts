import type { Reader } from "../store/engine.js";
import { lineOf } from "../tasks/lookup.js";
import type { TaskRow } from "../tasks/records.js";
import type { AttemptRecord } from "./records.js";

const MOST_RESULTS = 50;

/** What the command reads on standard input: Markdown, so that an agent can take it as its prompt. */
export async function promptFor(
  { db }: Reader,
  task: TaskRow,
  earlier: readonly AttemptRecord[],
): Promise<string> {
  const finished = db
    .selectFrom("tasks")
    .select(["id", "title", "result"])
    .orderBy("finishedAt", (order) => order.desc().nullsLast())
    .limit(MOST_RESULTS + 1);
  const awaited = db.selectFrom("dependencies").select("dependsOn").where("task", "in", lineOf(task));
  const dependencies = await finished.where("id", "in", awaited).execute();
  const children = await finished.where("parent", "=", task.id).where("status", "=", "done").execute();
  const notes = await db
    .selectFrom("notes")
    .select(["agent", "text"])
    .where("task", "=", task.id)
    .orderBy("ordinal")
    .execute();

  const results = (tasks: typeof dependencies): string[] =>
    tasks.map(({ id, title, result }, index) =>
      index === MOST_RESULTS
        ? "There are more: `agent-tasks show` lists them."
        : `### ${id}: ${title}\n\n${result || "No result was recorded."}`,
    );
  // A failure that a later attempt got past is no longer news.
  const judged = earlier.findLast(
    ({ outcome }) => outcome === "failed" || outcome === "done" || outcome === "review",
  );
  const failure = judged?.outcome === "failed" ? judged : undefined;
  const failureText = failure
    ? [failure.cause, failure.summary, failure.branch && `Its work is on the branch ${failure.branch}.`]
    : [task.result];
  const sections: [string, (string | null)[]][] = [
    ["Files that are reserved for this task", [task.files.map((glob) => `- ${glob}`).join("\n")]],
    ["Results of the tasks that it waited for", results(dependencies)],
    ["Results of its subtasks", results(children)],
    ["Notes", notes.map(({ agent, text }) => `${agent}: ${text}`)],
    ["The earlier attempt", failureText],
  ];
  const blocks = sections.flatMap(([heading, parts]) =>
    parts.some(Boolean) ? [`## ${heading}`, ...parts] : [],
  );
  return `${[`# Task ${task.id}: ${task.title}`, task.body.trim(), ...blocks].filter(Boolean).join("\n\n")}\n`;
}
