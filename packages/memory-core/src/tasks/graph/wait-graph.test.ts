import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Deadlock, deadlockingLinks, refuseDeadlock, throwDeadlock } from "./deadlock.js";
import { type Link, WaitGraph } from "./wait-graph.js";

const id = fc.constantFrom(..."abcdefg");
const someLinks = fc.array(
  fc.record({ kind: fc.constantFrom("dependency", "parent"), task: id, target: id }),
  { maxLength: 14 },
);

/** Crosses off the waits on steps that wait for nothing, until none can be. */
function deadlocks(links: readonly Link[]): boolean {
  let waits = links.flatMap(({ kind, task, target }) => [
    [`finish ${task}`, `start ${task}`],
    [`finish ${target}`, `start ${target}`],
    [`start ${task}`, `${kind === "parent" ? "start" : "finish"} ${target}`],
    ...(kind === "parent" ? [[`finish ${target}`, `finish ${task}`]] : []),
  ]);
  for (;;) {
    const left = waits.filter(([, on]) => waits.some(([step]) => step === on));
    if (left.length === waits.length) return left.length > 0;
    waits = left;
  }
}

function workable(links: readonly Link[]): Link[] {
  const kept: Link[] = [];
  for (const link of links) if (!deadlocks([...kept, link])) kept.push(link);
  return kept;
}

describe("WaitGraph", () => {
  it("orders every step once, after all that it waits for", () => {
    fc.assert(
      fc.property(someLinks.map(workable), (links) => {
        const graph = new WaitGraph(links);
        const order = graph.order((loop) => throwDeadlock(graph, loop));
        const tasks = new Set(links.flatMap(({ task, target }) => [task, target]));
        expect(order.toSorted((x, y) => x - y)).toEqual([...Array(2 * tasks.size).keys()]);
        for (const [place, step] of order.entries())
          for (const { on } of graph.waitsOf(step)) expect(order.indexOf(on)).toBeLessThan(place);
      }),
    );
  });

  it("refuses exactly the links that deadlock, naming some that do so by themselves", () => {
    fc.assert(
      fc.property(someLinks, (links) => {
        let blamed: readonly Link[] = [];
        try {
          refuseDeadlock(links);
        } catch (error) {
          if (!(error instanceof Deadlock)) throw error;
          blamed = error.links;
        }
        expect(deadlocks(blamed)).toBe(deadlocks(links));
        expect(blamed.length > 0).toBe(deadlocks(links));
      }),
      { numRuns: 500 },
    );
  });

  it("follows a loop 100,000 long, and describes it briefly", () => {
    const size = 100_000;
    const ring = Array.from(
      { length: size },
      (_, n): Link => ({ kind: "dependency", task: `t${n}`, target: `t${(n + 1) % size}` }),
    );
    expect(() => refuseDeadlock(ring)).toThrow(/^.{1,200}\(99977 more\).{1,200}$/);
  });
});

describe("deadlockingLinks", () => {
  it("leaves out only proposed links, and enough of them", () => {
    fc.assert(
      fc.property(someLinks.map(workable), someLinks, (standing, proposed) => {
        const leftOut = deadlockingLinks(standing, proposed);
        expect(proposed).toEqual(expect.arrayContaining([...leftOut.keys()]));
        expect(leftOut.size > 0).toBe(deadlocks([...standing, ...proposed]));
        expect(deadlocks([...standing, ...proposed.filter((link) => !leftOut.has(link))])).toBe(false);
      }),
      { numRuns: 1000 },
    );
  });

  it("refuses thousands of long loops rather than take quadratic time", () => {
    const links = Array.from({ length: 2000 }, (_, n): Link[] => [
      { kind: "dependency", task: `t${n}`, target: `t${n + 1}` },
      { kind: "dependency", task: `t${n + 1}`, target: "t0" },
    ]).flat();
    expect(() => deadlockingLinks([], links)).toThrow(expect.objectContaining({ code: "LIMIT_EXCEEDED" }));
  });

  it("gives up a dependency rather than a parent link", () => {
    const dependency: Link = { kind: "dependency", task: "child", target: "epic" };
    const parent: Link = { ...dependency, kind: "parent" };
    expect([...deadlockingLinks([], [dependency, parent]).keys()]).toEqual([dependency]);
  });
});
