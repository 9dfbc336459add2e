import type { Bundle } from "../bundle.js";
import { FormatError, quote } from "../format-error.js";
import { JsonFields } from "../json-fields.js";
import { attempt, type SourceFile } from "./files.js";
import { membersOf, objectIn } from "./json.js";
import { fieldLines, paragraphs } from "./markdown.js";

export function addTasks(bundle: Bundle, source: SourceFile): void {
  const { file } = source;
  const root = objectIn(source);
  const members = membersOf(root, "tasks", source);
  if (members.length === 0 && root.unread().some(([key]) => key !== "tasks"))
    throw new FormatError(root.place, 'It has no "tasks" object.', "Mend it and try again.");
  const idOf = idsFor(members.map(({ key }) => key));
  for (const { key, value, line } of members)
    attempt(bundle, () => {
      const task = new JsonFields(value, { file, line }, `Task ${quote(key)}`);
      const id = idOf(key);
      // Finishing or claiming an id that was never added stores a record with no description.
      const [title, ...more] = (task.text("description")?.trim() || id).split("\n");
      const status = task.text("status")?.trim().toLowerCase() ?? "pending";
      const assignee = task.text("assigned_to");
      const dependencies = task.texts("depends_on").filter((each) => each.trim() !== "");
      const createdAt = task.time("created_at");
      const unplaced = task.unread();
      if (status !== "pending" && status !== "done") unplaced.push(["status", status]);
      if (id !== key) unplaced.push(["id", key]);
      bundle.tasks.push({
        file,
        line,
        id,
        title: title ?? id,
        body: paragraphs(more.join("\n").trim(), fieldLines(unplaced)) || undefined,
        status: status === "done" ? "done" : "open",
        // What session-wrap calls an agent that it does not recognise.
        assignee: assignee === "unknown" ? undefined : assignee,
        dependsOn: [...new Set(dependencies.map(idOf))],
        createdAt,
      });
    });
}

/** session-wrap allows white space in an id. It becomes a dash, without taking another task's id. */
function idsFor(keys: readonly string[]): (key: string) => string {
  const taken = new Set(keys);
  const renamed = new Map<string, string>();
  return (key) => {
    if (/^\S+$/.test(key)) return key;
    const stem = key.trim().replace(/\s+/g, "-") || "task";
    let id = renamed.get(key) ?? stem;
    for (let count = 2; !renamed.has(key) && taken.has(id); count++) id = `${stem}-${count}`;
    taken.add(id);
    renamed.set(key, id);
    return id;
  };
}
