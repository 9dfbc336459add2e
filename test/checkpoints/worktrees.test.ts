import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

it("restores one worktree's files and tasks while the other's work stands, and undoes it", async () => {
  const box = new Sandbox();
  const bytes = Buffer.from([0xff, 0xfe, 0, 13, 10, 0x80]);
  box.repository({ "app.ts": "one\r\ntwo\n" });
  box.write("untracked.bin", bytes);
  box.git(["worktree", "add", "../second"]);
  const [first, second] = [{ agent: "agent-a" }, { agent: "agent-b", cwd: "../second" }];
  const finish = (id) => [
    ["tasks", "claim", id],
    ["tasks", "done", id],
    ["decision", "log", id, "Keep it small", "Less to review"],
  ];
  const memory = async () => {
    const [tasks, decisions] = await box.batch(
      [
        ["tasks", "list", "--all"],
        ["decision", "list"],
      ],
      second,
    );
    return [...tasks.items.map(({ id, status }) => `${id} ${status}`), decisions.total];
  };
  await box.batch(
    [
      ["tasks", "add", "ui", "UI"],
      ["tasks", "add", "api", "API"],
      ["checkpoint", "save", "start"],
      ...finish("ui"),
    ],
    first,
  );
  for (const path of ["app.ts", "untracked.bin", "new.ts", "../second/app.ts"]) box.write(path, "changed");
  await box.batch(finish("api"), second);

  const { stdout } = await box.run(["restore", "start"], { ...first, command: "agent-checkpoint" });
  expect(stdout).toContain("task ui: done -> open");
  expect(box.read("app.ts")).toBe("one\r\ntwo\n");
  expect(readFileSync(box.path("untracked.bin"))).toEqual(bytes);
  expect(existsSync(box.path("new.ts"))).toBe(false);
  expect(box.read("../second/app.ts")).toBe("changed");
  expect(await memory()).toEqual(["ui open", "api done", 2]);

  await box.json(["checkpoint", "undo"], first);
  for (const path of ["app.ts", "untracked.bin", "new.ts"]) expect(box.read(path)).toBe("changed");
  expect(await memory()).toEqual(["ui done", "api done", 2]);
});

it("leaves HEAD, refs, index and stash alone, and says that HEAD has moved", async () => {
  const box = new Sandbox();
  box.repository({ file: "saved" });
  await box.json(["checkpoint", "save"]);
  for (const words of [["commit", "-am", "One"], ["commit", "-am", "Two"], ["stash"], ["add", "file"]]) {
    box.write("file", words.join());
    box.git(words);
  }
  const repository = () => [box.git(["show-ref", "--head"]), readFileSync(box.path(".git/index"))];
  const before = repository();

  expect((await box.run(["checkpoint", "restore", "latest"])).stdout).toContain("HEAD has moved");
  expect(box.read("file")).toBe("saved");
  expect(repository()).toEqual(before);
});

it("stops with a conflict that names an agent at work in the same checkout", async () => {
  const box = new Sandbox();
  await box.batch([
    ["checkpoint", "save"],
    ["tasks", "add", "api", "API"],
    ["tasks", "claim", "api", "agent-b"],
  ]);
  box.write("api/y.ts", "in progress");

  const refused = await box.run(["checkpoint", "restore", "latest"], { agent: "agent-a" });
  expect(refused).toMatchObject({ status: 3, stderr: expect.stringContaining("agent-b on api") });
  expect(box.read("api/y.ts")).toBe("in progress");
});
