import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { YardmasterError } from "../errors.js";
import { HOUR, isoTime } from "../input/time.js";
import type { Memory } from "../memory.js";
import { Scene } from "../scene.test-support.js";

const RESERVED = { code: "FILES_RESERVED" };

async function twoAgents(tasks: Record<string, string> = {}) {
  const scene = new Scene();
  const [a, b] = [await scene.open({ agent: "agent-a" }), await scene.open({ agent: "agent-b" })];
  for (const [id, glob] of Object.entries(tasks)) await a.tasks.add({ id, title: id, files: [glob] });
  return { scene, a, b };
}

async function holds(memory: Memory) {
  return (await memory.share.who()).items.flatMap(({ files }) => files);
}

describe("a reservation", () => {
  it("is refused whole, naming the holder and the expiry", async () => {
    const { scene, a, b } = await twoAgents();
    await a.tasks.reserve(["lib/**"]);
    const message = expect.stringContaining(`agent-a until ${isoTime(scene.now + HOUR)}`);
    for (const globs of [["docs/a.md", "lib/pay.ts"], ["**/*.ts"]])
      await expect(b.tasks.reserve(globs)).rejects.toMatchObject({ ...RESERVED, message });
    await expect(b.tasks.unreserve(["lib/**"])).rejects.toMatchObject(RESERVED);
    expect(await holds(b)).toMatchObject([{ id: "lib/**", agent: "agent-a" }]);
  });

  it("clashes however the path is typed, and wherever from", async () => {
    const { scene, a } = await twoAgents();
    const [lib, link] = [scene.folder("project/lib"), join(scene.root, "link")];
    symlinkSync(scene.workspace, link);
    await a.tasks.reserve(["lib/pay.ts"]);
    for (const [cwd, typed] of [
      [lib, "pay.ts"],
      [lib, "."],
      [lib, join(lib, "pay.ts")],
      [link, "./lib/../lib/pay.ts"],
      [scene.home, join(link, "lib/pay.ts")],
    ] as const) {
      const b = await scene.open({ agent: "agent-b", cwd, env: { YD_WORKSPACE: scene.workspace } });
      await expect(b.tasks.reserve([typed])).rejects.toMatchObject(RESERVED);
    }
  });

  it.each(["", "!lib", "../out", "@(a|b).ts", "v{1..3}.ts", "[[:digit:]].ts"])(
    "of %j is bad input",
    async (glob) => {
      const { a } = await twoAgents();
      await expect(a.tasks.reserve([glob])).rejects.toMatchObject({ code: "BAD_INPUT" });
    },
  );

  it("is renewed by reserving again, and then lapses", async () => {
    const { scene, a, b } = await twoAgents();
    for (const _ of [1, 2]) {
      await a.tasks.reserve(["x"], { reason: "Renaming" });
      scene.now += HOUR - 1;
    }
    await expect(b.tasks.reserve(["x"])).rejects.toMatchObject(RESERVED);
    scene.now += 1;
    await b.tasks.reserve(["x"]);
    expect((await a.tasks.unreserve()).items).toEqual([]);
    expect(await holds(a)).toMatchObject([{ agent: "agent-b" }]);
  });

  it("is given up by the name it was made with, after that has become a folder", async () => {
    const { scene, a } = await twoAgents();
    await a.tasks.reserve(["lib"]);
    scene.folder("project/lib");
    expect((await a.tasks.unreserve(["lib"])).total).toBe(1);
    expect(await holds(a)).toEqual([]);
  });

  it("for a task ends with the claim", async () => {
    const { a } = await twoAgents({ t: "x" });
    await a.tasks.claim("t");
    await a.tasks.reserve(["y"], { task: "t" });
    expect(await holds(a)).toMatchObject([{ id: "x" }, { id: "y", task: "t" }]);
    await a.tasks.release("t");
    await a.tasks.claim("t");
    expect(await holds(a)).toMatchObject([{ id: "x" }]);
  });
});

describe("a claim's files", () => {
  it("are held against its namesakes", async () => {
    const { scene, a } = await twoAgents({ t: "lib/**", u: "lib/a.ts", v: "docs/**" });
    await a.tasks.claim("t");
    await expect(a.tasks.claim("u")).rejects.toMatchObject(RESERVED);
    const { id, token } = await a.tasks.claim();
    expect(id).toBe("v");
    const namesake = await scene.open({ agent: "agent-a", env: { YD_TASK: id, YD_CLAIM: token } });
    for (const options of [{}, { lease: "5m" }])
      await expect(namesake.tasks.reserve(["lib/a.ts"], options)).rejects.toMatchObject(RESERVED);
  });

  it("are held against whoever claimed them for another", async () => {
    const { scene } = await twoAgents({ t: "x" });
    const operator = await scene.open();
    await operator.tasks.claim({ id: "t", assignee: "agent-a" });
    await expect(operator.tasks.reserve(["x"])).rejects.toMatchObject(RESERVED);
  });

  it("are waited for until they are freed", async () => {
    const { a, b } = await twoAgents({ t: "x" });
    await a.tasks.reserve(["x"]);
    await expect(b.tasks.claim()).rejects.toMatchObject({ code: "NOTHING_TO_CLAIM" });
    const waiting = b.tasks.claim({ wait: true });
    expect((await a.tasks.show("t")).status).toBe("open");
    await a.tasks.unreserve();
    expect(await waiting).toMatchObject({ id: "t", assignee: "agent-b" });
  });

  it("are waited for until their lease runs out", async () => {
    const { scene, a } = await twoAgents({ t: "x" });
    await a.tasks.reserve(["x"], { lease: "1s" });
    const offset = scene.now + 800 - Date.now();
    const b = await scene.open({ agent: "agent-b", clock: () => Date.now() + offset });
    expect((await b.tasks.claim({ wait: true })).id).toBe("t");
  });

  it("once lapsed and taken, do not come back by a renewal or a note", async () => {
    const { scene, a, b } = await twoAgents({ t: "x" });
    await a.tasks.claim("t");
    scene.now += HOUR;
    await b.tasks.reserve(["x"]);
    await expect(a.tasks.renew("t")).rejects.toMatchObject(RESERVED);
    await a.tasks.note("t", "Still here");
    expect(await holds(a)).toMatchObject([{ agent: "agent-b" }]);
  });
});

it("never lets two agents or two claims hold one file, whatever lapses", async () => {
  const file = fc.constantFrom("x", "y");
  const verb = fc.constantFrom(
    "claim",
    "claim",
    "renew",
    "note",
    "edit",
    "reserve",
    "tie",
    "release",
    "wait",
  );
  const step = fc.tuple(fc.boolean(), verb, fc.constantFrom("t", "u"), file);
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), async (steps) => {
      const { scene, a, b } = await twoAgents({ t: "x", u: "y" });
      for (const [isA, name, id, glob] of steps) {
        const { tasks } = isA ? a : b;
        const actions = {
          claim: () => tasks.claim(id),
          renew: () => tasks.renew(id),
          note: () => tasks.note(id, "Note"),
          edit: () => tasks.edit(id, { files: [glob] }),
          reserve: () => tasks.reserve([glob], { lease: "20m" }),
          tie: () => tasks.reserve([glob], { task: id }),
          release: () => tasks.release(id),
          wait: async () => {
            scene.now += HOUR * 0.7;
          },
        };
        await actions[name]().catch((error) => expect(error).toBeInstanceOf(YardmasterError));
        const held = await holds(a);
        for (const path of ["x", "y"]) {
          const same = held.filter((hold) => hold.id === path);
          expect(new Set(same.map(({ agent }) => agent)).size).toBeLessThan(2);
          expect(new Set(same.flatMap(({ task }) => task ?? [])).size).toBeLessThan(2);
        }
      }
      await scene.dispose();
    }),
    { numRuns: 15 },
  );
});
