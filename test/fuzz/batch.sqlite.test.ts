import fc from "fast-check";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { mutated, runs } from "./mutations.js";

const COMMANDS = [
  ["tasks", "add", "t", "One", "--priority", 1, "--label", "x", "--files", "src/**"],
  ["tasks", "add", "Two", "--after", "t", "--body", "Text"],
  ["tasks", "claim", "t", "agent-a", "--lease", "90s"],
  ["tasks", "list", "--limit", 5, "--status", "open"],
  ["tasks", "log", "t", "--attempt", 1],
  ["decision", "log", "db", "SQLite", "One file", "--tag", "x"],
  ["knowledge", "set", "build", "Use make.", "--type", "project"],
  ["knowledge", "get", "build", "--version", 1],
  ["context", "search", "make", "--since", "2d", "--kind", "task"],
  ["context", "--budget", 500],
  ["share", "send", "all", "Hello"],
];

it("answers each damaged batch line with a result or a refusal, never an internal failure", async () => {
  const lines = fc
    .sample(mutated(...COMMANDS.map((words) => JSON.stringify(words))), runs(200))
    .flatMap((text) => text.split("\n"))
    .filter((line) => line.trim() !== "");
  const { status, stdout } = await new Sandbox().run(["batch"], { input: lines.join("\n") });
  const answers = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([status, answers.length]).toEqual([0, lines.length]);
  const failures = answers.flatMap(({ error }, at) =>
    error?.code === "FAILED" ? `${lines[at].slice(0, 200)}: ${error.message.slice(0, 200)}` : [],
  );
  expect(failures).toEqual([]);
  expect(answers.filter(({ error }) => !error).length).toBeGreaterThan(10);
});
