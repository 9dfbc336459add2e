import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { COMMAND_IDS, route, typedName } from "./catalogue.js";

it("lists exactly the files under commands", () => {
  const files = readdirSync(join(import.meta.dirname, "commands"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
    .map((file) => file.replaceAll("\\", "/").replace(/\.ts$/, ""));
  expect(COMMAND_IDS.toSorted()).toEqual(files.sort());
});

it("finds the verb behind flags, even where a flag's value is a verb", () => {
  expect(route(["--agent", "tasks", "tasks", "--json", "dep", "add", "a", "b"])).toEqual({
    path: "tasks/dep/add",
    isCommand: true,
    rest: ["--agent", "tasks", "--json", "a", "b"],
  });
});

it("takes no path for a verb", () => {
  expect(route(["tasks/add"])).toEqual({ path: "", isCommand: false, rest: ["tasks/add"] });
});

it("names a command as it is typed", () => {
  expect(["", "batch", "tasks/dep/add"].map(typedName)).toEqual(["yd", "yd batch", "agent-tasks dep add"]);
});
