import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { commandReference } from "../../apps/cli/src/help/reference.js";
import { REPOSITORY } from "../support/built.js";

it("has a command reference that says what the commands do now", async () => {
  const page = readFileSync(join(REPOSITORY, "docs/commands.md"), "utf8").replaceAll("\r\n", "\n");
  expect(page, "docs/commands.md is stale: run `npm run docs`").toBe(await commandReference());
});
