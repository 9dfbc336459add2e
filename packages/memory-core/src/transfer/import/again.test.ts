import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { idsOf, withTasks } from "../../tasks/fixture.test-support.js";

async function withSources() {
  const cast = await withTasks();
  const bring = (name: string, text: string) => {
    writeFileSync(join(cast.scene.workspace, name), text);
    return cast.memory.import(name);
  };
  return {
    ...cast,
    beads: (...lines: object[]) =>
      bring("issues.jsonl", lines.map((line) => JSON.stringify(line)).join("\n")),
    taskMaster: (content: object) => bring("tasks.json", JSON.stringify(content)),
  };
}

const issue = (id: string, day: number, more = {}) => ({
  id,
  title: id,
  updated_at: `2020-01-0${day}`,
  ...more,
});
const after = (...ids: string[]) => ({ dependencies: ids.map((id) => ({ depends_on_id: id })) });
const memoryLine = (key: string, value: string) => ({ _type: "memory", key, value });

describe("importing again", () => {
  it("follows the source only where nothing was touched here, and never backwards", async () => {
    const { beads, tasks } = await withSources();
    const first = [issue("x", 1), issue("y", 1), issue("z", 1, after("y"))];
    await beads(...first);
    await tasks.claim("y");
    const moved = await beads(
      issue("x", 2, { status: "closed" }),
      issue("y", 2, { status: "closed" }),
      issue("z", 2, after("x")),
    );
    expect(moved).toMatchObject({ changed: { tasks: 2, dependencies: 1 }, leftOut: [{ id: "y" }] });
    expect(await idsOf(tasks.next())).toEqual(["z"]);
    await beads(...first);
    expect((await tasks.show("x")).status).toBe("done");
    expect((await tasks.show("z")).dependsOn).toEqual(["x"]);
  });

  it("keeps apart tasks that only share an id", async () => {
    const { taskMaster, tasks } = await withSources();
    await taskMaster({ tasks: [{ id: 1, title: "Ours" }] });
    const theirs = {
      tasks: [
        { id: 1, title: "Theirs" },
        { id: 2, title: "Next", dependencies: [1] },
        { id: 2, title: "Twin" },
      ],
    };
    expect((await taskMaster(theirs)).added.tasks).toBe(3);
    expect((await tasks.show("1")).title).toBe("Ours");
    expect((await tasks.show("2")).dependsOn).toEqual(["1-2"]);
    expect(await taskMaster(theirs)).toMatchObject({ added: { tasks: 0 }, alreadyKnown: 3 });
  });

  it("follows a task whose title changed", async () => {
    const { taskMaster, tasks } = await withSources();
    for (const title of ["Before", "After"])
      await taskMaster({
        tasks: [
          { id: 1, title: "One" },
          { id: 2, title },
        ],
      });
    expect((await tasks.list()).items.map(({ title }) => title)).toEqual(["One", "After"]);
  });

  it("knows the default tag's tasks once a second tag appears", async () => {
    const { taskMaster, tasks } = await withSources();
    const tag = { tasks: [{ id: 1, title: "One" }] };
    await taskMaster({ master: tag });
    await taskMaster({ master: tag, next: tag });
    expect((await idsOf(tasks.list())).sort()).toEqual(["1", "next:1"]);
  });

  it("neither overwrites nor brings back knowledge", async () => {
    const { beads, memory } = await withSources();
    const { knowledge } = memory;
    const all = (text: string) => ["own", "plain", "edited", "purged"].map((key) => memoryLine(key, text));
    await knowledge.set("own", "Mine");
    await beads(...all("Old"));
    await knowledge.set("edited", "More");
    await knowledge.forget("purged", { purge: true });
    expect(await beads(...all("New"))).toMatchObject({
      changed: { knowledge: 2 },
      leftOut: [{ id: "knowledge edited" }, { id: "knowledge purged" }],
    });
    const bodies = [];
    for (const topic of ["own", "own-2", "plain"]) bodies.push((await knowledge.get(topic)).body);
    expect(bodies).toEqual(["Mine", "New", "New"]);
  });

  it("makes the same tasks ready whether a graph arrives whole or in two parts", async () => {
    const shape = fc.record({
      status: fc.constantFrom("open", "open", "closed", "cancelled", "deferred"),
      parent: fc.nat(12),
      after: fc.nat(12),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(shape, { minLength: 4, maxLength: 8 }), async (shapes) => {
        // Parents are even and dependencies are odd, and so childless; an odd task has neither. Nothing can deadlock.
        const issues = shapes.map(({ status, parent, after: target }, n) =>
          issue(`t${n}`, 1, {
            status,
            ...(n % 2 === 0 && {
              ...after(`t${target | 1}`),
              parent: (parent & ~1) < n ? `t${parent & ~1}` : null,
            }),
          }),
        );
        const [whole, parts] = [await withSources(), await withSources()];
        await whole.beads(...issues);
        await parts.beads(...issues.filter((_, n) => n % 3 !== 0));
        await parts.beads(...issues);
        expect((await idsOf(parts.tasks.next())).sort()).toEqual((await idsOf(whole.tasks.next())).sort());
      }),
      { numRuns: 20 },
    );
  });
});
