import { resolve } from "node:path";
import { readPlanFile } from "@yardmaster/formats";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import { newTask } from "../tasks/fields.js";
import { Deadlock } from "../tasks/graph/deadlock.js";
import { GraphEdit } from "../tasks/graph/graph-edit.js";
import { checkHolder, renewLease, tokenFor } from "../tasks/holder.js";
import { dependenciesOf, findTasks, missingTasks, requireTask } from "../tasks/lookup.js";
import type { Dependency, TaskRow } from "../tasks/records.js";
import type { AppliedPlan } from "../tasks/types.js";
import type { Written } from "../written.js";
import { located, readSource } from "./source-file.js";
import { checkIncoming, type IncomingTask } from "./task-source.js";

/** Makes the stored tasks match a plan in the fields that it gives. Statuses and other tasks are left alone. */
export async function applyPlan(
  session: Session,
  path: string,
  dryRun: boolean,
): Promise<Written<AppliedPlan>> {
  const file = resolve(session.setting.cwd, path);
  const plan = (await readSource(file, readPlanFile)).map((task) =>
    checkIncoming(session.setting, file, task),
  );

  return session.write(
    async (tx) => {
      const stored = await findTasks(
        tx,
        plan.map(({ id }) => id),
      );
      const linked = await dependenciesOf(tx, [...stored.keys()]);
      const fresh = plan.filter(({ id }) => !stored.has(id));
      const edit = new GraphEdit(tx, "apply");
      await edit.add(fresh.map(({ id, fields }, index) => newTask(tx, id, fields, index)));
      await refuseUnknownParents(tx, file, plan);
      await edit.link(fresh.flatMap(({ id, dependsOn = [] }) => edgesFrom(id, dependsOn)));

      const changed: string[] = [];
      for (const planned of plan) {
        const task = stored.get(planned.id);
        if (task === undefined || !(await bringInLine(edit, task, linked.get(task.id) ?? [], planned)))
          continue;
        changed.push(task.id);
        try {
          checkHolder(tx, task, tokenFor(task.id, {}, session.setting.env));
        } catch (error) {
          throw located(error, file, planned.line);
        }
        if (task.status === "claimed") await renewLease(tx, await requireTask(tx, task.id));
      }
      await edit.finish().catch((error: unknown) => {
        const inLoop = new Set(error instanceof Deadlock ? error.links.map((link) => link.task) : []);
        throw located(error, file, plan.findLast(({ id }) => inLoop.has(id))?.line);
      });
      return {
        added: fresh.map(({ id }) => id),
        changed,
        unchanged: stored.size - changed.length,
        missing: await missingTasks(tx, [...new Set(plan.flatMap(({ dependsOn = [] }) => dependsOn))]),
        dryRun,
      };
    },
    { dryRun },
  );
}

function edgesFrom(task: string, targets: readonly string[]): Dependency[] {
  return targets.map((dependsOn) => ({ task, dependsOn }));
}

/** Returns whether anything differed. */
async function bringInLine(
  edit: GraphEdit,
  task: TaskRow,
  linked: string[],
  planned: IncomingTask,
): Promise<boolean> {
  const present = new Set(linked);
  const wanted = new Set(planned.dependsOn ?? linked);
  const added = [...wanted].filter((id) => !present.has(id));
  const dropped = linked.filter((id) => !wanted.has(id));
  await edit.unlink(edgesFrom(task.id, dropped));
  await edit.link(edgesFrom(task.id, added));
  return (await edit.update(task, planned.fields)) !== task || added.length + dropped.length > 0;
}

async function refuseUnknownParents(
  tx: Transaction,
  file: string,
  plan: readonly IncomingTask[],
): Promise<void> {
  const [unknown] = await missingTasks(tx, [...new Set(plan.flatMap(({ fields }) => fields.parent ?? []))]);
  if (unknown === undefined) return;
  await requireTask(tx, unknown).catch((error: unknown) => {
    throw located(error, file, plan.find(({ fields }) => fields.parent === unknown)?.line);
  });
}
