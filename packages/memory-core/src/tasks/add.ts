import { YardmasterError } from "../errors.js";
import { shellWord } from "../input/shell-word.js";
import { requireText } from "../input/text.js";
import { workspaceGlob } from "../project/paths.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import { checkDependencyIds, checkFields, newTask } from "./fields.js";
import { GraphEdit } from "./graph/graph-edit.js";
import { findTask, missingTasks, requireTask } from "./lookup.js";
import type { AddedTask, NewTask } from "./types.js";
import { viewTask } from "./view.js";

export async function addTask(session: Session, input: NewTask): Promise<Written<AddedTask>> {
  requireText("title", input.title);
  const fields = checkFields(input, (glob) => workspaceGlob(session.setting, glob));
  const dependsOn = checkDependencyIds(input.dependsOn ?? []);

  return session.write(async (tx) => {
    const task = newTask(tx, input.id ?? (await tx.freshId("t")), {
      ...fields,
      discoveredFrom: input.from || null,
    });
    if (input.id !== undefined && (await findTask(tx, task.id))) {
      throw new YardmasterError(
        "ALREADY_EXISTS",
        `There is already a task ${task.id}.`,
        `Choose another id, or see that task with \`agent-tasks show ${shellWord(task.id)}\`.`,
      );
    }
    for (const related of [task.parent, task.discoveredFrom])
      if (related !== null) await requireTask(tx, related);

    const edit = new GraphEdit(tx, "add");
    await edit.add([task]);
    await edit.link(dependsOn.map((id) => ({ task: task.id, dependsOn: id })));
    await edit.finish();
    return {
      ...(await viewTask(tx, await requireTask(tx, task.id))),
      missing: await missingTasks(tx, dependsOn),
    };
  });
}
