import { rmSync } from "node:fs";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const handoff = (...words: string[]) => ["context", "handoff", ...words];

it("keeps the handoffs of agents that write at once, with their authors, after their worktree is gone", async () => {
  const box = new Sandbox();
  box.repository();
  box.git(["worktree", "add", "../side"]);
  const agents = ["agent-a", "agent-b", "agent-c"];
  await Promise.all(
    agents.map((agent, index) =>
      box.json(handoff("create", "--summary", `Left by ${agent}`), { agent, cwd: index ? "../side" : "." }),
    ),
  );
  rmSync(box.path("../side"), { recursive: true });
  await box.json(handoff("resume"), { agent: "agent-d" });
  const { items } = await box.json(handoff("list"));
  expect(items.map(({ author, summary }) => [author, summary.split("\n")[0]]).sort()).toEqual(
    agents.map((agent) => [agent, `Left by ${agent}`]),
  );
});

it("prints its report when a handoff fails or is stale, and exits 1", async () => {
  const box = new Sandbox();
  box.repository({ "src/old.ts": "", "src/app.ts": "" });
  rmSync(box.path("src/old.ts"));
  box.write("src/app.ts", "changed");
  const { file } = await box.json(handoff("create", "app"));
  expect(box.read(file)).toContain("| src/app.ts | modified |");
  const draft = await box.run(handoff("validate", file));
  expect([draft.status, draft.stdout]).toEqual([1, expect.stringContaining("fails: 40/100")]);
  expect(await box.json(handoff("check"))).toMatchObject({ freshness: "FRESH", commitsSince: [] });

  box.git(["switch", "-c", "other"]);
  for (let n = 1; n <= 6; n++) box.git(["commit", "--allow-empty", "-am", `Step ${n}`]);
  const stale = await box.run([...handoff("check", "app"), "--json"]);
  expect(stale.status).toBe(1);
  expect(stale.json).toMatchObject({
    freshness: "STALE",
    points: 3,
    changedFiles: ["src/app.ts", "src/old.ts"],
  });
  const { stdout } = await box.run(handoff("resume"));
  expect(stdout).toContain("- [ ] It was written on main; you are on other.");
  expect(stdout).toContain("- [ ] Files that it names have changed since: src/app.ts.");
  expect((await box.run(handoff("check", "no-such"))).status).toBe(4);
});
