import { evaluate, type ValueNode } from "@humanwhocodes/momoa";
import { type Container, type Entry, entriesOf, JsonSource, memberOf, rangeOf } from "./json-source.js";
import { splice } from "./splice.js";
import { type Editor, type JsonEdit, type Traces, UneditableError } from "./types.js";

/** We give these a first value, and from then on they are the user's. */
const PREFERENCES = ["enabled", "tools", "timeout", "timeoutSec"];

interface Found {
  container: Container;
  entry: Entry;
  /** What the entry should be. */
  value: unknown;
}

export const jsonEditor: Editor<JsonEdit> = {
  place: placeOf,

  add(text, edit, traces) {
    const source = new JsonSource(text, edit.json5);
    const found = find(source, edit);
    if (found === undefined) {
      traces[placeOf(edit)] = {};
      return insert(source, edit, traces);
    }
    const node = found.entry.value;
    traces[placeOf(edit)] ??= { was: source.sourceOf(node) };
    const present = evaluate(node);
    const wanted = updated(present, found.value);
    return JSON.stringify(present) === JSON.stringify(wanted) ? text : source.replace(node, wanted);
  },

  remove(text, edit, traces) {
    const source = new JsonSource(text, edit.json5);
    const found = find(source, edit);
    if (found === undefined) return text;
    const was = traces[placeOf(edit)]?.was;
    if (was !== undefined) return splice(text, rangeOf(found.entry.value), was);
    return prune(source.remove(found.container, found.entry), containerPath(edit), edit, traces);
  },
};

/** Our entry brought up to date, with what the user has added to it, such as `env` or `disabled`. */
function updated(present: unknown, ours: unknown): unknown {
  if (Array.isArray(present) && Array.isArray(ours))
    return ours.map((item, index) => updated(present[index], item));
  // A remote server that has our name shares no settings with one that is started.
  if (!isObject(present) || !isObject(ours) || "url" in present) return ours;
  const changes = Object.entries(ours)
    .filter(([key, value]) => value !== undefined && !(PREFERENCES.includes(key) && key in present))
    .map(([key, value]) => [key, updated(present[key], value)]);
  return { ...present, ...Object.fromEntries(changes) };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function placeOf({ path, mark }: JsonEdit): string {
  return JSON.stringify([path, mark]);
}

function containerPath({ path, mark }: JsonEdit): string[] {
  return mark === undefined ? path.slice(0, -1) : path;
}

function isContainer(node: ValueNode | undefined): node is Container {
  return node?.type === "Object" || node?.type === "Array";
}

function find(source: JsonSource, edit: JsonEdit): Found | undefined {
  const { path, mark, value } = edit;
  const container = source.at(containerPath(edit));
  if (!isContainer(container)) return undefined;
  if (mark === undefined) {
    const entry = memberOf(container, path.at(-1));
    return entry && { container, entry, value };
  }
  const isMarked = (entry: Entry): boolean => JSON.stringify(evaluate(entry.value)).includes(mark);
  const entry = entriesOf(container).find(isMarked);
  // Where the user has put handlers of their own into our hook group, only our handler is ours.
  const handlers = memberOf(entry?.value, "hooks")?.value;
  if (handlers?.type !== "Array" || handlers.elements.length === 1)
    return entry && { container, entry, value };
  const handler = handlers.elements.find(isMarked);
  return handler && { container: handlers, entry: handler, value: (value as { hooks: unknown[] }).hooks[0] };
}

/** Appends to the deepest container that exists, and traces each one on the way. */
function insert(source: JsonSource, edit: JsonEdit, traces: Traces): string {
  const { path, mark, value } = edit;
  let depth = containerPath(edit).length;
  for (; source.at(path.slice(0, depth)) === undefined; depth--)
    traces[JSON.stringify(path.slice(0, depth))] = {};
  const reached = path.slice(0, depth);
  const container = source.at(reached);
  const wanted = depth === path.length ? "Array" : "Object";
  if (!isContainer(container) || container.type !== wanted)
    throw new UneditableError(`${reached.join(".") || "its top level"} is not an ${wanted.toLowerCase()}`);

  const place = JSON.stringify(reached);
  if (entriesOf(container).length === 0) traces[place] = { was: source.sourceOf(container) };
  for (let above = 0; above <= depth; above++) traces[JSON.stringify(path.slice(0, above))] ??= { was: "" };
  if (wanted === "Array") return source.append(container, undefined, value);
  const leaf = mark === undefined ? value : [value];
  const nested = path.slice(depth + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), leaf);
  return source.append(container, path[depth], nested);
}

/** Takes out the containers that were made for the edit, and gives one that was empty its old spelling. */
function prune(text: string, path: string[], edit: JsonEdit, traces: Traces): string {
  const source = new JsonSource(text, edit.json5);
  const node = source.at(path);
  if (!isContainer(node) || entriesOf(node).length > 0) return text;
  const was = traces[JSON.stringify(path)]?.was;
  const squeezed = source.sourceOf(node).replace(/\s/g, "");
  if (was !== undefined) return was.replace(/\s/g, "") === squeezed ? splice(text, rangeOf(node), was) : text;
  const holdsComment = squeezed.length > 2;
  if (holdsComment) return text;
  const parent = source.at(path.slice(0, -1));
  const member = memberOf(parent, path.at(-1));
  if (!isContainer(parent) || member === undefined) return splice(text, rangeOf(node), squeezed);
  return prune(source.remove(parent, member), path.slice(0, -1), edit, traces);
}
