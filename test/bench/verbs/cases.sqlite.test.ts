import { expect, test } from "vitest";
import { COMMAND_IDS } from "../../../apps/cli/src/catalogue.js";
import { verbOf } from "./case.js";
import { CASES, NOT_TIMED } from "./cases.js";

test("every verb is either timed by the benchmark or listed with the reason why not", () => {
  const accountedFor = [...new Set(CASES.map(verbOf)), ...Object.keys(NOT_TIMED)];
  expect(accountedFor.sort()).toEqual(COMMAND_IDS.toSorted());
});
