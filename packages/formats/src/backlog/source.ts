import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BundledTask, emptyBundle, type Source } from "../bundle.js";
import { finishedStatus, isFile, keyword, readRecord } from "../source-parts.js";
import { parseYaml, valuesIn } from "../yaml.js";
import { type Page, readPage } from "./page.js";
import { decisionOf, documentOf, TASK_FOLDERS, taskOf } from "./records.js";

function markdownIn(folder: string): string[] {
  if (!existsSync(folder) || isFile(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.md$/i.test(name) && !/^(\.|readme\.md$)/i.test(basename(name)))
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((name) => join(folder, name));
}

function configIn(folder: string): string {
  const file = join(folder, "config.yml");
  return isFile(file) ? readFileSync(file, "utf8") : "";
}

function folderAt(path: string): string | undefined {
  return [join(path, "backlog"), join(path, ".backlog"), path].find(
    (folder) =>
      /^(default_status|task_prefix):/m.test(configIn(folder)) ||
      markdownIn(join(folder, "tasks")).some((file) => /^[a-z]+-[\d.]+ - /i.test(basename(file))),
  );
}

/** A board that has no column named like Done finishes its tasks in the last one. */
function lastColumnOf(folder: string): string | undefined {
  const place = { file: join(folder, "config.yml") };
  const { statuses } = valuesIn(parseYaml(configIn(folder), place), place);
  const columns = Array.isArray(statuses) ? statuses.filter((column) => typeof column === "string") : [];
  if (columns.length < 2 || columns.some((column) => finishedStatus(column) === "done")) return undefined;
  return keyword(columns.at(-1) ?? "");
}

/** Backlog.md takes `TASK-7`, `task-007` and `7` for one task. */
function withIdsResolved(tasks: BundledTask[]): BundledTask[] {
  const plain = (id: string): string =>
    id
      .trim()
      .toLowerCase()
      .replace(/(?<!\d)0+(?=\d)/g, "");
  const ids = new Map<string, string>();
  for (const { id } of tasks.toReversed()) ids.set(plain(id), id).set(plain(id).replace(/^\D+/, ""), id);
  const resolved = (id: string): string => ids.get(plain(id)) ?? id.trim();
  return tasks.map((task) => ({
    ...task,
    parent: task.parent && resolved(task.parent),
    dependsOn: task.dependsOn?.map(resolved),
  }));
}

export const BACKLOG: Source = {
  format: "Backlog.md",
  recognises: (path) => folderAt(path) !== undefined,
  async read(path) {
    const bundle = emptyBundle(this.format);
    const root = folderAt(path) ?? path;
    const forEachPage = (folder: string, take: (page: Page) => void): void => {
      for (const file of markdownIn(join(root, folder))) readRecord(bundle, () => take(readPage(file)));
    };
    const lastColumn = readRecord(bundle, () => lastColumnOf(root));
    for (const folder of TASK_FOLDERS) {
      forEachPage(folder, (page) => {
        const { id, title, file } = page;
        if (id !== undefined) bundle.tasks.push(taskOf(id, page, folder, lastColumn));
        else bundle.leftOut.push({ what: "record", id: title, reason: "it has no task id", file, line: 1 });
      });
    }
    forEachPage("decisions", (page) => bundle.decisions.push(decisionOf(page)));
    for (const folder of ["docs", "milestones"])
      forEachPage(folder, (page) => bundle.documents.push(documentOf(page)));
    return { ...bundle, tasks: withIdsResolved(bundle.tasks) };
  },
};
