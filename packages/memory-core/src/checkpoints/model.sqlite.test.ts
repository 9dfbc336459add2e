import fc from "fast-check";
import { expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";
import { Fixture } from "./files/fixture.test-support.js";
import { edit, edits } from "./files/tree-edits.test-support.js";

const steps = fc.array(
  fc.record({
    verb: fc.constantFrom("save", "restore", "restore", "undo", "undo", "prune"),
    changes: fc.oneof(edits, fc.constant([])),
    pick: fc.nat(),
  }),
  { minLength: 8, maxLength: 8 },
);

it("agrees with a list of whole copies through any saves, edits, restores, undos and prunes", async () => {
  const property = fc.asyncProperty(edits, steps, async (first, list) => {
    const [f, scene] = [new Fixture(), new Scene()];
    const { checkpoints, tasks } = await scene.open({ cwd: f.workspace });
    const copy = async () => ({
      files: f.state(),
      tasks: (await tasks.list()).items.map(({ id }) => id).sort(),
    });
    edit(f, first);
    let saved = [{ id: (await checkpoints.save()).id, state: await copy() }];
    let undone: Awaited<ReturnType<typeof copy>> | undefined;

    for (const { verb, changes, pick } of list) {
      scene.now++;
      edit(f, changes);
      if (changes.length > 0) await tasks.add({ title: "Work" });
      const present = await copy();
      let expected = present;
      if (verb === "save") saved.push({ id: (await checkpoints.save()).id, state: present });
      else if (verb === "prune") {
        const { removed } = await checkpoints.prune({ keep: 2 });
        saved = saved.filter(({ id }) => !removed.includes(id));
      } else if (verb === "restore" && saved.length > 0) {
        const { id, state } = saved[pick % saved.length];
        await checkpoints.restore(id);
        [expected, undone] = [state, present];
      } else if (undone === undefined) {
        await expect(checkpoints.undo()).rejects.toMatchObject({ code: "NOT_FOUND" });
      } else {
        await checkpoints.undo();
        [expected, undone] = [undone, present];
      }
      expect(await copy(), verb).toEqual(expected);
    }
    await scene.dispose();
  });
  await fc.assert(property, { numRuns: 3, endOnFailure: true });
});
