import { readFileSync } from "node:fs";
import { isMap, isScalar, isSeq, type Node } from "yaml";
import { FormatError, quote } from "../format-error.js";
import type { TaskRecord } from "../records.js";
import { decodeText } from "../text.js";
import { type Fields, readFields, TASK_KEYS } from "./plan-keys.js";
import { isNullWord, readBody, readList, readName, readOptionalName, readPriority } from "./plan-values.js";
import { type Entry, YamlSource } from "./yaml-source.js";

const SHAPE_HINT = 'Write "tasks:" and under it lines such as "- {id: build, title: Build the app}".';

const BETWEEN_IDS = /[\s,]/;
const BETWEEN_LABELS = /[\n,]/;
// A bare comma belongs to the glob, as in `*.{ts,js}`.
const BETWEEN_GLOBS = /\n|, /;

/** Reads a YAML plan into tasks in the file's order, each before those nested in it. `file` is for errors. */
export function readPlan(text: string, file: string): TaskRecord[] {
  const source = new YamlSource(text, file);
  const { root } = source;
  if (!root) throw new FormatError({ file, line: 1 }, "The plan is empty.", SHAPE_HINT);
  return new PlanReader(source).read(isMap(root) ? readFields(source, root, ["tasks"]).tasks?.value : root);
}

export function readPlanFile(file: string): TaskRecord[] {
  return readPlan(decodeText(readFileSync(file), { file }), file);
}

class PlanReader {
  readonly #source: YamlSource;
  readonly #tasks = new Map<string, TaskRecord>();
  /** References written as `null`, which mean "none" unless a task has that id. */
  readonly #nullReferences: Node[] = [];

  constructor(source: YamlSource) {
    this.#source = source;
  }

  read(tasks: Node | undefined): TaskRecord[] {
    this.#addAll(tasks, undefined);
    for (const node of this.#nullReferences) {
      const id = this.#source.text(node, "An id");
      if (!this.#tasks.has(id)) continue;
      throw this.#source.error(
        node,
        `${id} could mean no task, or the task ${quote(id)}.`,
        "Put it in quotes for the task, or leave the value out.",
      );
    }
    return [...this.#tasks.values()];
  }

  #addAll(tasks: Node | undefined, parent: string | undefined): void {
    const source = this.#source;
    if (isSeq(tasks)) {
      for (const item of tasks.items) {
        const node = source.resolve(item);
        if (!node) continue;
        if (!isMap(node)) throw source.error(node, "A task in a list needs an id and a title.", SHAPE_HINT);
        this.#add(node, readFields(source, node, TASK_KEYS), parent);
      }
    } else if (isMap(tasks)) {
      for (const entry of source.entries(tasks)) this.#add(entry.key, this.#fieldsUnderId(entry), parent);
    } else if (tasks && !isNullWord(tasks)) {
      throw source.error(tasks, "Tasks must be a list or a map, not text.", SHAPE_HINT);
    }
  }

  /** The fields of `id: title` or `id: {fields}`. */
  #fieldsUnderId({ name, key, value }: Entry): Fields {
    const fields: Fields = isMap(value)
      ? readFields(this.#source, value, TASK_KEYS)
      : { title: { name: "title", key, value } };
    const innerId = readName(this.#source, fields.id) ?? name;
    if (innerId !== name) {
      throw this.#source.error(
        key,
        `Task ${quote(name)} has a second id, ${quote(innerId)}.`,
        'Remove its "id" key.',
      );
    }
    return { ...fields, id: { name: "id", key, value: key } };
  }

  #add(node: Node, fields: Fields, nestedIn: string | undefined): void {
    const source = this.#source;
    const id = readName(source, fields.id);
    if (id === undefined) throw source.error(node, "A task has no id.", 'Add one, such as "id: build".');
    const earlier = this.#tasks.get(id);
    if (earlier) {
      throw source.error(
        node,
        `The id ${quote(id)} is already used on line ${earlier.line}.`,
        "Give each task its own id.",
      );
    }
    const parent = readOptionalName(source, fields.parent) ?? nestedIn;
    if (nestedIn !== undefined && parent !== nestedIn) {
      throw source.error(
        node,
        `Task ${quote(id)} is nested in ${quote(nestedIn)} but names another parent.`,
        'Remove its "parent" key, or move the task.',
      );
    }
    for (const reference of [fields.after?.value, fields.parent?.value]) {
      if (isScalar(reference) && isNullWord(reference)) this.#nullReferences.push(reference);
    }
    this.#tasks.set(id, {
      id,
      ...this.#titleAndBody(node, id, fields),
      priority: readPriority(source, fields.priority),
      parent,
      dependsOn: readList(source, fields.after, BETWEEN_IDS),
      labels: readList(source, fields.labels, BETWEEN_LABELS),
      files: readList(source, fields.files, BETWEEN_GLOBS),
      assignee: readOptionalName(source, fields.assignee),
      line: source.line(node),
    });
    this.#addAll(fields.tasks?.value, id);
  }

  /** A description is the title where there is none, and otherwise the body. */
  #titleAndBody(node: Node, id: string, fields: Fields): Pick<TaskRecord, "title" | "body"> {
    const source = this.#source;
    const ownTitle = readName(source, fields.title);
    const title = ownTitle ?? readName(source, fields.description);
    if (title === undefined) {
      throw source.error(node, `Task ${quote(id)} has no title.`, 'Add one, such as "title: Build the app".');
    }
    const description = ownTitle === undefined ? undefined : fields.description;
    if (description && fields.body) {
      throw source.error(
        description.key,
        `Task ${quote(id)} has both a body and a description.`,
        'Join them under "body".',
      );
    }
    return { title, body: readBody(source, fields.body ?? description) };
  }
}
