import { once } from "node:events";
import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

it("answers every verb", async () => {
  const steps: [string[], object][] = [
    [["set", "db", "- one", "--tag", "a,b", "--module", "core", "--pin"], { tags: ["a", "b"], pinned: true }],
    [["set", "db", "two", "--replace", "--if-version", "7"], { error: { code: "VERSION_CHANGED" } }],
    [["set", "db", "--pin", "--unpin"], { error: { hint: "Give one of them." } }],
    [["get", "db"], { id: "db", body: "- one" }],
    [["list", "--tag", "c"], { total: 0 }],
    [["context", "--module", "core"], { items: [{ body: "- one" }] }],
    [["history", "db"], { items: [{ version: 1, action: "set" }] }],
    [["pitfall", "Hangs", "Close it", "--tag", "ci", "--module", "db"], { problem: "Hangs" }],
    [["pitfall", "--tag", "ci"], { items: [{ solution: "Close it" }] }],
    [["pitfall", "--module", "web"], { total: 0 }],
    [["pitfall", "--tag", "a,b"], { error: { hint: "Give one --tag." } }],
    [["forget", "db"], { purged: false }],
    [["list", "--forgotten"], { total: 1 }],
    [["forget", "db", "--undo"], { undone: true }],
    [["forget", "db", "--purge"], { purged: true }],
    [["get", "db"], { error: { code: "NOT_FOUND" } }],
  ];
  const answers = await new Sandbox().batch(steps.map(([words]) => ["knowledge", ...words]));
  expect(answers).toMatchObject(steps.map(([, answer]) => answer));
});

it("warns of a broken file by its line, and lists the rest", async () => {
  const box = new Sandbox();
  const { file } = await box.json(["knowledge", "set", "db", "text"]);
  writeFileSync(join(dirname(file), "bad.md"), "---\nname: a: b\n---\n");
  const { status, stdout, stderr } = await box.run(["knowledge", "list"]);
  expect([status, stdout, stderr]).toEqual([
    0,
    expect.stringContaining("db"),
    expect.stringContaining("bad.md:2"),
  ]);
});

it("sees each edit at once from inside a batch", async () => {
  const child = new Sandbox().start(["batch"]);
  const answers = createInterface(child.stdout);
  const ask = async (...words: string[]) => {
    child.stdin.write(`${JSON.stringify(["knowledge", ...words])}\n`);
    return JSON.parse((await once(answers, "line"))[0]);
  };
  const { file } = await ask("set", "db", "start");
  for (let n = 1; n <= 10; n++) {
    appendFileSync(file, `line ${n}\n`);
    writeFileSync(`${file}.swap`, "text\n");
    renameSync(`${file}.swap`, join(dirname(file), `new-${n}.md`));
    const { total, items } = await ask("list");
    expect(total).toBe(n + 1);
    expect(items).toContainEqual(
      expect.objectContaining({ id: "db", body: expect.stringContaining(`line ${n}`) }),
    );
  }
});
