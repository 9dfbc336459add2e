import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { HOSTS, type Host, hooksOf, writeTranscript } from "./hosts.js";

const claude = HOSTS[0] as Host;

it("refuses a reserved file from wherever the agent's shell has moved to, and in any worktree", async () => {
  const box = new Sandbox();
  box.repository();
  box.repository({ "a.c": "" }, "vendor");
  await box.json(["tasks", "reserve", "a.c"], { agent: "agent-b", cwd: "vendor" });
  for (const tree of ["../beside", ".trees/inside"]) box.git(["worktree", "add", tree]);
  await box.json(["tasks", "reserve", "lib/**"], { agent: "agent-b" });
  const fire = hooksOf(box, claude, "one");
  const isRefused = async ([cwd = "", file = ""]: string[]) =>
    (await fire(
      "before",
      { ...claude.edit(box.path(file)), cwd: box.path(cwd) },
      { env: { CLAUDE_PROJECT_DIR: box.project } },
    )) !== undefined;
  const edits = [
    ["vendor", "lib/a"],
    ["deleted", "lib/a"],
    [".", "../beside/lib/a"],
    [".", ".trees/inside/lib/a"],
    ["vendor", "vendor/a.c"],
    ["vendor", "vendor/lib/a"],
  ];
  expect(await Promise.all(edits.map(isRefused))).toEqual([true, true, true, true, true, false]);
});

it("saves a conversation in its own project when the agent's shell is in another, and renews its leases there", async () => {
  const box = new Sandbox();
  box.repository({ "a.c": "" }, "../other");
  writeTranscript(box, "one", 1000);
  const there = { agent: "agent-a", cwd: "../other" };
  const [, claim] = await box.batch(
    [
      ["tasks", "add", "t", "T"],
      ["tasks", "claim", "--lease", "1ms"],
    ],
    there,
  );
  const env = { CLAUDE_PROJECT_DIR: box.project };
  await hooksOf(box, claude, "one")("stop", { cwd: box.path("../other") }, { env });
  const search = ["context", "search", "signal box", "--kind", "conversation"];
  expect((await box.json(search)).total).toBe(1);
  expect((await box.json(search, there)).total).toBe(0);
  expect((await box.json(["tasks", "show", "t"], there)).leaseExpiresAt > claim.leaseExpiresAt).toBe(true);
});
