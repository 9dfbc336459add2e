import { expect, test } from "vitest";
import { refusal } from "../fixture.test-support.js";
import { withGraph } from "./shapes.test-support.js";

const SIZE = 500;
const LAST = `g-${SIZE - 1}`;

test.each([
  ["a long chain", (index: number) => (index === 0 ? {} : { after: [`g-${index - 1}`] })],
  ["deep parents", (index: number) => (index === 0 ? {} : { parent: `g-${index - 1}` })],
  [
    "a fan out and in again",
    (index: number) => ({
      after:
        index === SIZE - 1
          ? Array.from({ length: SIZE - 2 }, (_, n) => `g-${n + 1}`)
          : index > 0
            ? ["g-0"]
            : [],
    }),
  ],
])("a loop through %s is refused", async (_, linksOf) => {
  const { tasks } = await withGraph(SIZE, linksOf);
  expect((await refusal(tasks.addDependencies("g-0", [LAST]))).code).toBe("CYCLE");
  expect((await refusal(tasks.edit("g-0", { parent: LAST }))).code).toBe("CYCLE");
});
