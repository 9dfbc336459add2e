import type { YAMLMap } from "yaml";
import { quote } from "../format-error.js";
import type { Entry, YamlSource } from "./yaml-source.js";

export const TASK_KEYS = [
  "id",
  "title",
  "body",
  "description",
  "priority",
  "after",
  "parent",
  "labels",
  "files",
  "assignee",
  "tasks",
] as const;

export type PlanKey = (typeof TASK_KEYS)[number];
export type Fields = Partial<Record<PlanKey, Entry>>;

/** Other spellings, in lower case and without separators. */
const SYNONYMS = new Map<string, PlanKey>([
  ["name", "title"],
  ["dependson", "after"],
  ["depends", "after"],
  ["dependencies", "after"],
  ["deps", "after"],
  ["needs", "after"],
  ["blockedby", "after"],
  ["label", "labels"],
  ["tags", "labels"],
  ["file", "files"],
  ["children", "tasks"],
  ["subtasks", "tasks"],
]);

/** A map's entries under their usual names. An unknown or repeated key is an error. */
export function readFields(source: YamlSource, map: YAMLMap, valid: readonly PlanKey[]): Fields {
  const fields: Fields = {};
  for (const entry of source.entries(map)) {
    const spelling = entry.name.toLowerCase().replace(/[-_ ]/g, "");
    const usual = SYNONYMS.get(spelling) ?? spelling;
    const key = valid.find((candidate) => candidate === usual);
    if (!key) {
      throw source.error(
        entry.key,
        `Unknown key ${quote(entry.name)}.`,
        `Valid keys here: ${valid.join(", ")}.`,
      );
    }
    const earlier = fields[key];
    if (earlier) {
      throw source.error(
        entry.key,
        `${quote(entry.name)} repeats ${quote(earlier.name)} on line ${source.line(earlier.key)}.`,
        'Keep one of them. If a new task starts here, put "- " before it.',
      );
    }
    fields[key] = entry;
  }
  return fields;
}
