import type { Suite } from "../bench.js";
import { table, thousands } from "../report.js";
import { chosen } from "../verbs/case.js";
import { Sampler } from "../verbs/sampler.js";
import { SHAPE_CASES } from "../verbs/shape-cases.js";
import { SHAPED_STORES } from "../verbs/stores.js";

/** Through the library, where no start-up hides how a verb grows. */
export const shapes: Suite = {
  name: "shapes",
  async run(bench) {
    const { rounds, sizes = [1000, 100_000], verbs } = bench.options;
    const cases = chosen(SHAPE_CASES, verbs);
    for (const size of cases.length === 0 ? [] : sizes) {
      const rows = cases.map(({ name }) => [name]);
      for (const store of Object.values(SHAPED_STORES)) {
        const sampler = new Sampler(store(bench, size), rounds);
        for (const [index, each] of cases.entries()) rows[index]?.push(await sampler.cell(each));
        await sampler.library.close();
      }
      table(
        `Shapes of ${thousands(size)} tasks or reservations, or ${thousands(10 * size)} journal entries`,
        ["Library call", ...Object.keys(SHAPED_STORES)],
        rows,
      );
    }
  },
};
