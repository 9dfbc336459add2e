import type { Bundle } from "../bundle.js";
import { quote } from "../format-error.js";
import { JsonFields } from "../json-fields.js";
import { finishedStatus, keyword, listFacts, paragraphs, readRecord } from "../source-parts.js";
import type { SourceFile } from "./files.js";
import { objectIn } from "./json.js";

export function addTasks(bundle: Bundle, source: SourceFile): void {
  const { file } = source;
  const members = objectIn(source).membersOf("tasks");
  const idOf = idsFor(members.map(({ key }) => key));
  for (const { key, value, line } of members)
    readRecord(bundle, () => {
      const task = new JsonFields(value, { file, line }, `Task ${quote(key)}`);
      const id = idOf(key);
      // Finishing or claiming an id that was never added stores a record with no description.
      const [title, ...more] = (task.text("description")?.trim() || id).split("\n");
      const status = task.text("status") ?? "pending";
      const assignee = task.text("assigned_to");
      const dependencies = task.texts("depends_on").filter((each) => each.trim() !== "");
      const createdAt = task.time("created_at");
      const unplaced = task.unread();
      if (!["pending", "done"].includes(keyword(status))) unplaced.push(["status", status]);
      if (id !== key) unplaced.push(["id", key]);
      bundle.tasks.push({
        file,
        line,
        id,
        title: title ?? id,
        body: paragraphs(more.join("\n").trim(), listFacts(unplaced)) || undefined,
        status: finishedStatus(status) ?? "open",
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
