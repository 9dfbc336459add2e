import { expect, it } from "vitest";
import { COMMAND_IDS, typedName } from "../../apps/cli/src/catalogue.js";
import { Sandbox } from "../support/sandbox.js";

it("has help for every verb, with examples that use only its flags", async () => {
  const pages = await new Sandbox().batch(COMMAND_IDS.map((id) => [...id.split("/"), "--help"]));
  for (const [at, id] of COMMAND_IDS.entries()) {
    const [reference, examples] = pages[at].help.split("\nEXAMPLES\n");
    expect(reference).toMatch(/^[A-Z].*\n\nUSAGE\n/s);
    expect(examples).toContain(typedName(id));
    for (const use of examples.split(typedName(id)).slice(1))
      for (const flag of use.split(/[|\n]/)[0].match(/--[a-z-]+/g) ?? [])
        expect(reference).toContain(`  ${flag}`);
  }
});

it("gives the same help however it is asked for", async () => {
  const box = new Sandbox();
  const [first, ...others] = await Promise.all([
    box.run(["dep", "add", "--help"], { command: "agent-tasks" }),
    ...["help tasks dep add", "tasks help dep add", "tasks dep add t1 -h --quiet"].map((words) =>
      box.run(words.split(" ")),
    ),
  ]);
  expect(first.stdout).toContain("$ agent-tasks dep add TASK DEP...");
  for (const other of others) expect(other).toMatchObject({ status: 0, stdout: first.stdout });
});

it("refuses a slip and suggests what was meant", async () => {
  const slips = {
    "taks list": "tasks",
    "tasks cliam": "claim",
    claim: "`agent-tasks claim`",
    "tasks close t1": "`agent-tasks done`",
    "tasks rm t1": "`agent-tasks remove`",
    "help taks": "tasks",
    "tasks list --limt 3": "--limit",
    "tasks claim -q": "--quiet",
    "tasks show shcema": "schema",
  };
  const commands = Object.keys(slips).map((slip) => slip.split(" "));
  const [, ...answers] = await new Sandbox().batch([["tasks", "add", "schema", "Design it"], ...commands]);
  expect(answers.map(({ error }) => error?.hint)).toEqual(
    Object.values(slips).map((meant) => expect.stringContaining(`Did you mean ${meant}`)),
  );
});

it("does not pass off a command line without a verb as a success", async () => {
  const answers = await new Sandbox().batch([
    ["tasks", "-q", "claim"],
    ["tasks", "--wait"],
    ["tasks", "--", "claim"],
  ]);
  expect(answers.map(({ error }) => error?.code)).toEqual(["BAD_INPUT", "BAD_INPUT", "BAD_INPUT"]);
});
