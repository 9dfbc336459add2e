import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { readBeads } from "@yardmaster/formats";
import { badInput } from "../input/limits.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import { newTask } from "../tasks/fields.js";
import { deadlockingLinks } from "../tasks/graph/deadlock.js";
import { GraphEdit } from "../tasks/graph/graph-edit.js";
import { allLinks } from "../tasks/graph/links.js";
import type { Link } from "../tasks/graph/wait-graph.js";
import { missingTasks } from "../tasks/lookup.js";
import { TASK } from "../tasks/records.js";
import type { Written } from "../written.js";
import { inspectSource, readSource } from "./source-file.js";
import { checkIncoming, type IncomingTask } from "./task-source.js";
import type { ImportReport, LeftOut } from "./types.js";

export async function importPath(
  session: Session,
  path: string,
  dryRun: boolean,
): Promise<Written<ImportReport>> {
  const file = beadsFileAt(resolve(session.setting.cwd, path));
  const source = await readSource(file, readBeads);
  const incoming = source.tasks.map((task) => checkIncoming(session.setting, file, task));

  return session.write(
    async (tx) => {
      const fresh = await neverSeen(tx, incoming);
      const { links, leftOut } = await workableLinks(tx, fresh);
      const parents = new Map(
        links.filter(({ kind }) => kind === "parent").map((link) => [link.task, link.target]),
      );
      const dependencies = links.filter(({ kind }) => kind === "dependency");

      const edit = new GraphEdit(tx, "import");
      await edit.add(
        fresh.map(({ id, fields }, index) =>
          newTask(tx, id, { ...fields, parent: parents.get(id) ?? null }, index),
        ),
      );
      await edit.link(dependencies.map((link) => ({ task: link.task, dependsOn: link.target })));
      await edit.finish({ linksChecked: true });
      return {
        source: file,
        format: "Beads",
        added: { tasks: fresh.length, dependencies: dependencies.length },
        alreadyKnown: incoming.length - fresh.length,
        leftOut: [...source.leftOut, ...leftOut],
        dryRun,
      };
    },
    { dryRun },
  );
}

function beadsFileAt(path: string): string {
  if (!inspectSource(path).isDirectory()) return path;
  const file = [join(path, "issues.jsonl"), join(path, ".beads", "issues.jsonl")].find(existsSync);
  if (file === undefined)
    throw badInput(`There is nothing to import in ${path}.`, "Give the path of a Beads issues.jsonl.");
  return file;
}

/** Asks the journal, so that importing again does not bring back a task that was removed since. */
async function neverSeen(tx: Transaction, incoming: readonly IncomingTask[]): Promise<IncomingTask[]> {
  const seen = await tx.db
    .selectFrom("journal")
    .select("record")
    .distinct()
    .where("record", "in", tx.valueSet(incoming.map(({ id }) => id)))
    .where("kind", "=", TASK.name)
    .execute();
  const known = new Set(seen.map(({ record }) => record));
  return incoming.filter(({ id }) => !known.has(id));
}

/** The new tasks' links, less those that lead nowhere or would deadlock. */
async function workableLinks(
  tx: Transaction,
  tasks: readonly IncomingTask[],
): Promise<{ links: Link[]; leftOut: LeftOut[] }> {
  const lines = new Map(tasks.map(({ id, line }) => [id, line]));
  const proposed = tasks.flatMap(({ id, fields, dependsOn = [] }): Link[] => [
    ...(fields.parent ? [{ kind: "parent" as const, task: id, target: fields.parent }] : []),
    ...dependsOn.map((target) => ({ kind: "dependency" as const, task: id, target })),
  ]);
  const absent = new Set(
    await missingTasks(
      tx,
      proposed.map(({ target }) => target).filter((id) => !lines.has(id)),
    ),
  );
  const loops = deadlockingLinks(
    await allLinks(tx),
    proposed.filter(({ target }) => !absent.has(target)),
  );

  const links: Link[] = [];
  const leftOut: LeftOut[] = [];
  for (const link of proposed) {
    const reason = absent.has(link.target)
      ? `${link.target} was removed`
      : loops.has(link) && `it would deadlock: ${loops.get(link)}`;
    if (reason)
      leftOut.push({
        what: "edge",
        id: `${link.task} -> ${link.target}`,
        reason,
        line: lines.get(link.task) ?? 0,
      });
    else links.push(link);
  }
  return { links, leftOut };
}
