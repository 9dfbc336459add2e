import { once } from "node:events";
import { createInterface } from "node:readline";
import { describe, expect, it } from "vitest";
import { builtCommand, outcomeOf, Sandbox } from "../support/sandbox.js";

describe("text", () => {
  it("comes from standard input for -, less a byte-order mark and the last line ending", async () => {
    const box = new Sandbox();
    const input = "\ufeff- one\r\n- 二\r\n";
    expect(await box.json(["tasks", "add", "One", "--body", "-"], { input })).toMatchObject({
      body: "- one\r\n- 二",
    });
    const words = [
      "decision",
      "log",
      "db",
      "SQLite",
      "One file",
      "--alternative",
      "Files",
      "--alternative",
      "-",
    ];
    expect(await box.json(words, { input: "A server\n" })).toMatchObject({
      alternatives: ["Files", "A server"],
    });
  });

  it("may start with a dash", async () => {
    const task = await new Sandbox().json(["tasks", "add", "t1", "- a bullet", "--body", "-h"]);
    expect(task).toMatchObject({ title: "- a bullet", body: "-h" });
  });

  it.each([
    ["not UTF-8", ["One", "--body", "-"], Buffer.from([0xff, 0xfe, 0x61, 0]), "BAD_INPUT"],
    ["over the limit", ["One", "--body", "-"], "x".repeat(8 * 2 ** 20 + 1), "LIMIT_EXCEEDED"],
    ["wanted twice", ["-", "--body", "-"], "text", "BAD_INPUT"],
  ])("on standard input is refused when %s", async (_, words, input, code) => {
    const outcome = await new Sandbox().run(["tasks", "add", ...words, "--json"], { input });
    expect([outcome.status, outcome.json.error.code]).toEqual([2, code]);
  });

  it("given both as an argument and as a flag is refused, so that neither is lost", async () => {
    const [, refused] = await new Sandbox().batch([
      ["tasks", "add", "t1", "One"],
      ["tasks", "fail", "t1", "this", "--reason", "that"],
    ]);
    expect(refused.error.code).toBe("BAD_INPUT");
  });
});

it.skipIf(process.platform === "win32")("leaves a shell loop's lines unread", async () => {
  const box = new Sandbox();
  const loop = 'while read -r id; do "$0" "$1" add "Title $id"; "$0" "$1" claim; "$0" "$1" done; done';
  const shell = box.spawn("sh", ["-c", loop, process.execPath, builtCommand("agent-tasks")]);
  shell.stdin.end("a\nb\n");
  await outcomeOf(shell);
  expect((await box.json(["tasks", "list"])).items).toMatchObject([
    { title: "Title a", status: "claimed" },
    { title: "Title b", status: "claimed" },
  ]);
});

describe("yd batch", () => {
  it("answers each line before the next is sent, and sees others' writes", async () => {
    const box = new Sandbox();
    const batch = box.start(["batch", "--agent", "agent-a"]);
    const answers = createInterface({ input: batch.stdout })[Symbol.asyncIterator]();
    const ask = async (...words: string[]) => {
      batch.stdin.write(`${JSON.stringify(words)}\n`);
      return JSON.parse((await answers.next()).value);
    };

    expect(await ask("tasks", "add", "t1", "One", "--agent", "agent-b")).toMatchObject({
      createdBy: "agent-b",
    });
    expect(await ask("tasks", "claim")).toMatchObject({ id: "t1", assignee: "agent-a" });
    await box.json(["tasks", "add", "t2", "Two"]);
    expect(await ask("tasks", "show", "t2")).toEqual(await box.json(["tasks", "show", "t2"]));
    batch.stdin.end();
    expect(await once(batch, "exit")).toEqual([0, null]);
  });

  it("answers a bad line with its error, and goes on", async () => {
    const bad = ["not json", "{}", "[]", '["tasks",null]', '["batch"]', '["tasks","add","-"]'];
    const input = Buffer.concat([
      Buffer.from(`\ufeff${bad.join("\r\n")}\r\n\r\n`),
      Buffer.from('["tasks","add","café"]\n', "latin1"),
      Buffer.from('["agent-tasks","add","one\u2028line","--priority",0]'),
    ]);
    const { status, stdout } = await new Sandbox().run(["batch"], { input });
    const answers = stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));

    expect(status).toBe(0);
    expect(answers.pop()).toMatchObject({ title: "one\u2028line", priority: 0 });
    expect(answers.map(({ error }) => error.code)).toEqual(Array(7).fill("BAD_INPUT"));
    expect(answers.pop().error.message).toBe("Line 8 is not UTF-8.");
  });

  it("ends when nobody reads its answers", async () => {
    const batch = new Sandbox().start(["batch"]);
    batch.stdout.destroy();
    batch.stdin.write('["--version"]\n');
    expect(await once(batch, "exit")).toEqual([0, null]);
  });
});
