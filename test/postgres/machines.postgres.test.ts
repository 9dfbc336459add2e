import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { Sandbox } from "../support/sandbox.js";

/** Two memory folders for one project, and one workspace path, as in two containers. */
function twoMachines() {
  const box = new Sandbox();
  box.repository();
  const [here, there] = ["here", "there"].map((name) => ({
    env: { YD_MEMORY: join(box.root, name), YD_PROJECT: basename(box.root) },
  }));
  const onServer = async () => (await box.run(["export"], there)).stdout;
  return { box, here, there, onServer };
}

const ids = ({ items }) => items.map(({ id }) => id);

test("clones find one project by their origin, however it is spelt, and one with none says so", async () => {
  const box = new Sandbox();
  const name = basename(box.root);
  const origins = {
    a: `git@git.example:team/${name}.git`,
    b: `https://token@git.example/Team/${name}`,
    c: undefined,
  };
  const env = { YD_MEMORY: undefined, YD_PROJECT: undefined };
  for (const [folder, origin] of Object.entries(origins)) {
    box.repository(undefined, folder);
    if (origin) box.git(["remote", "add", "origin", origin], folder);
  }
  await Promise.all(
    ["1", "2", "3", "4"].map((id) => box.json(["tasks", "add", `t${id}`, "Work"], { cwd: "a", env })),
  );
  expect((await box.json(["tasks", "list"], { cwd: "b", env })).total).toBe(4);
  expect(await box.run(["tasks", "list"], { cwd: "c", env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("YD_PROJECT"),
  });
  expect((await box.run(["tasks", "list", "--project", `${name}-typo`], { cwd: "c", env })).status).toBe(4);
});

test("each machine's files and search follow the other's writes", async () => {
  const { box, here, there } = twoMachines();
  const { file } = await box.json(["knowledge", "set", "deploys", "Tuesdays only"], here);
  box.write(file, readFileSync(file, "utf8").replace("Tuesdays", "Wednesdays"));
  await box.json(["knowledge", "get", "deploys"], here);
  expect(ids(await box.json(["context", "search", "Wednesdays"], there))).toEqual(["deploys"]);
  expect(box.read(join("..", "there", basename(file)))).toContain("Wednesdays");
});

test("a checkpoint made elsewhere says so, and is not pruned from here", async () => {
  const { box, here, there } = twoMachines();
  const { id } = await box.json(["checkpoint", "save"], there);
  expect((await box.json(["checkpoint", "list"], here)).items).toEqual([]);
  await box.json(["checkpoint", "prune", "--all", "--keep", "0"], here);
  expect((await box.json(["checkpoint", "list", "--all"], here)).items).toMatchObject([
    { id, elsewhere: true },
  ]);
  expect((await box.run(["checkpoint", "restore", id], here)).stderr).toContain("made on another machine");
});

test("user entries stay on their machine, by whichever way they come, until a setting shares them", async () => {
  const { box, here, onServer } = twoMachines();
  await box.json(["knowledge", "set", "editor", "private: set", "--type", "user"], here);
  box.write("../here/user_typed.md", "---\ntype: user\n---\nprivate: typed\n");
  box.write("../notes/MEMORY.md", "- [Me](me.md)\n");
  box.write("../notes/me.md", "---\nname: me\ndescription: Me\ntype: user\n---\nprivate: imported\n");
  expect((await box.json(["import", "../notes"], here)).leftOut).toHaveLength(1);
  const listed = await box.json(["knowledge", "list"], here);
  expect(ids(listed)).toEqual(["editor"]);
  expect(listed.problems[0].message).toContain("stays on this machine");
  expect(await onServer()).not.toContain("private");

  box.write("../here/config.yaml", "share-with-server: user\n");
  await box.json(["knowledge", "set", "shell", "private: shared", "--type", "user"], here);
  expect(await onServer()).toContain("private: shared");
});

test("a captured conversation is remembered on its machine only, until a setting shares it", async () => {
  const { box, here, onServer } = twoMachines();
  const capture = (id: string, prompt: string) => {
    const said = { sessionId: id, cwd: box.project, timestamp: new Date().toISOString() };
    const edit = {
      type: "tool_use",
      id: "t1",
      name: "Write",
      input: { file_path: box.path("a.ts"), content: "" },
    };
    const records = [
      { ...said, uuid: "1", type: "user", message: { role: "user", content: prompt } },
      { ...said, uuid: "2", type: "assistant", message: { role: "assistant", content: [edit] } },
    ];
    const transcript_path = box.write(
      `../${id}.jsonl`,
      records.map((record) => `${JSON.stringify(record)}\n`).join(""),
    );
    const input = JSON.stringify({ session_id: id, cwd: box.project, transcript_path });
    return box.run(["hook", "claude-code", "Stop"], { ...here, input });
  };
  await capture("one", "Rework the marmalade importer");
  expect((await box.run(["context", "load"], here)).stdout).toContain("marmalade");
  expect((await box.json(["context", "search", "marmalade"], here)).total).toBe(1);
  expect(await onServer()).not.toContain("marmalade");

  box.write("../here/config.yaml", "share-with-server: conversations\n");
  await capture("two", "Rework the chutney importer");
  expect(await onServer()).toContain("chutney");
});

test("a project moves to the server and back with an identical export", async () => {
  const { box, here, there, onServer } = twoMachines();
  const local = { env: { ...here.env, YD_DATABASE_URL: undefined } };
  await box.batch(
    [
      ["tasks", "add", "Zebra", "Ünïcode 日本語 \\ 'quoted'"],
      ["tasks", "add", "apple", "Second", "Zebra"],
      ["tasks", "claim"],
      ["tasks", "note", "Zebra", "Half done"],
      ["decision", "log", "store", "Use a server", "Many machines"],
      ["knowledge", "set", "deploys", "Tuesdays only"],
      ["share", "send", "agent-b", "Hello"],
      ["checkpoint", "save"],
    ],
    local,
  );
  const first = (await box.run(["export"], local)).stdout;
  await box.json(["import", box.write("../first.jsonl", first)], here);
  expect(await onServer()).toBe(first);
  expect((await box.run(["export"], local)).stdout).toBe(first);

  expect(
    (await box.run(["tasks", "list"], { env: { ...there.env, YD_DATABASE_URL: undefined } })).stderr,
  ).toContain("follows a PostgreSQL server");
  const back = { env: { YD_MEMORY: join(box.root, "back"), YD_DATABASE_URL: undefined } };
  await box.json(["import", box.write("../second.jsonl", await onServer())], back);
  expect((await box.run(["export"], back)).stdout).toBe(first);
});
