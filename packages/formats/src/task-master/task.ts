import type { BundledTask } from "../bundle.js";
import type { JsonFields } from "../json-fields.js";
import { parsePriority } from "../priority.js";
import { finishedStatus, keyword, listFacts, paragraphs, section } from "../source-parts.js";

/** Fields that repeat what the nesting says. */
const NESTING = new Set(["subtasks", "parentTaskId", "parentId"]);

/** A task or subtask, with the ids that it has within its tag. */
export function readTask(fields: JsonFields, line: number, parent: BundledTask | undefined): BundledTask {
  // In a subtask a bare number means a sibling, and a dotted one is a full address.
  const address = (id: string): string => (parent && !id.includes(".") ? `${parent.id}.${id}` : id);
  const id = address(fields.requiredText("id").trim());
  const status = fields.text("status") ?? "pending";
  const typedPriority = fields.text("priority");
  const priority = parsePriority(typedPriority ?? "");
  const task: BundledTask = {
    id,
    title: fields.text("title")?.trim() || id,
    status: finishedStatus(status) ?? "open",
    priority: priority ?? parent?.priority,
    parent: parent?.id,
    dependsOn: fields
      .texts("dependencies")
      .map((target) => target.trim())
      .filter(Boolean)
      .map(address),
    deferredUntil: keyword(status) === "deferred" ? "indefinitely" : undefined,
    updatedAt: fields.time("updatedAt"),
    file: fields.place.file,
    line,
  };
  const texts = [
    fields.text("description"),
    section("Details", fields.text("details")),
    section("Test strategy", fields.text("testStrategy")),
  ];
  const facts = listFacts([
    ["status", keyword(status)],
    ["priority", priority === undefined ? typedPriority : undefined],
    ...fields.unread().filter(([name]) => !NESTING.has(name)),
  ]);
  return { ...task, body: paragraphs(...texts, section("In Task Master", facts)) };
}

/** Ids repeat across tags, so where there are several each id starts with its tag. */
export function inTag(task: BundledTask, tag: string): BundledTask {
  const tagged = (id: string): string => `${tag.trim().replace(/\s+/g, "-")}:${id}`;
  return {
    ...task,
    id: tagged(task.id),
    formerId: tag === "master" ? task.id : undefined,
    parent: task.parent && tagged(task.parent),
    dependsOn: task.dependsOn?.map(tagged),
    labels: [tag],
  };
}
