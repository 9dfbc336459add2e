import { randomBytes } from "node:crypto";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { snapshot } from "../install/files.js";
import { builtCommand, outcomeOf, Sandbox } from "../support/sandbox.js";
import { noRoomFor } from "./conditions.js";

// A limit on the size of files stands in for a full disk: it needs no privilege, and also cuts a write short.

const KIB = 1024;
const ROOM = 512 * KIB;
const TOO_MUCH = "Some words.\n".repeat(50_000);

function runWithRoom(box: Sandbox, words: string[], { input = "", room = ROOM } = {}) {
  const limited = ["-c", `ulimit -f ${room / 512} && exec "$@"`, "sh", process.execPath, builtCommand("yd")];
  const child = box.spawn("/bin/sh", [...limited, "--json", ...words]);
  child.stdin.end(input);
  return outcomeOf(child);
}

const refusal = ({ status, json }) => [status, json.error?.hint];
const FOR_LACK_OF_SPACE = [1, expect.stringContaining("space")];

describe.skipIf(process.platform === "win32")("on a full disk", () => {
  it("each write is refused and leaves no trace, and a batch carries on", async () => {
    const box = new Sandbox();
    await box.batch([
      ["tasks", "add", "kept", "Keep me"],
      ["knowledge", "set", "topic", "Keep me"],
    ]);
    const before = (await box.run(["export"])).stdout;
    const writes = [
      ["tasks", "add", "lost", "Too much", "--body", TOO_MUCH],
      ["tasks", "done", "kept", "--result", TOO_MUCH],
      ["knowledge", "set", "topic", TOO_MUCH],
      ["decision", "log", "topic", "Too much", TOO_MUCH],
      ["share", "send", "all", TOO_MUCH],
      ["context", "handoff", "create", "--summary", TOO_MUCH],
      // Its file fits, and its record does not.
      ["context", "handoff", "create", "--summary", TOO_MUCH.slice(0, ROOM * 0.6)],
    ];
    const input = [...writes, ["knowledge", "get", "topic"]].map((words) => JSON.stringify(words)).join("\n");
    const { stdout } = await runWithRoom(box, ["batch"], { input });
    const answers = stdout.split("\n", writes.length + 1).map((line) => JSON.parse(line));

    expect(answers.pop().body).toBe("Keep me");
    expect(answers.map(({ error }) => error?.hint)).toEqual(writes.map(() => FOR_LACK_OF_SPACE[1]));
    expect(readdirSync(box.path(".claude/handoffs"))).toEqual([]);
    expect((await box.run(["export"])).stdout).toBe(before);
    expect((await box.json(["doctor"])).healthy).toBe(true);
  });

  it("an export and a sync leave the files that they would replace", async () => {
    const box = new Sandbox();
    await box.batch([["tasks", "add", "One"], ["export", "backup.jsonl"], ["sync"]]);
    // JSON spells each of these with six bytes, so the store fits and its copies do not.
    await box.json(["tasks", "add", "Two", "--body", "-"], { input: "\u0001".repeat(400 * KIB) });
    const files = snapshot(box.project);

    const room = 2048 * KIB;
    expect((await runWithRoom(box, ["export", "backup.jsonl"], { room })).json.error.code).toBe("DISK_FULL");
    expect(refusal(await runWithRoom(box, ["sync"], { room }))).toEqual(FOR_LACK_OF_SPACE);
    expect(snapshot(box.project)).toEqual(files);

    await box.json(["sync"]);
    expect(box.read("yardmaster.jsonl")).toContain("Two");
  });

  it("a save records nothing, and a restore can be finished later", async () => {
    const box = new Sandbox();
    const large = randomBytes(ROOM + KIB);
    box.write("large", large);
    expect(refusal(await runWithRoom(box, ["checkpoint", "save", "failed"]))).toEqual(FOR_LACK_OF_SPACE);
    const [, , , list] = await box.batch([
      ["tasks", "add", "t", "Task"],
      ["checkpoint", "save", "whole"],
      ["tasks", "done", "t"],
      ["checkpoint", "list"],
    ]);
    expect(list.items.map(({ label }) => label)).toEqual(["whole"]);

    box.write("large", "newer work");
    expect(refusal(await runWithRoom(box, ["checkpoint", "restore", "whole"]))).toEqual(FOR_LACK_OF_SPACE);
    expect([readdirSync(box.project), box.read("large")]).toEqual([["large"], "newer work"]);
    const [before, , after] = await box.batch([
      ["tasks", "show", "t"],
      ["checkpoint", "restore", "whole"],
      ["tasks", "show", "t"],
    ]);
    expect([before.status, after.status]).toEqual(["done", "open"]);
    expect(readFileSync(box.path("large")).equals(large)).toBe(true);
  });

  it("a run stops and leaves its task to the next", async () => {
    const box = new Sandbox();
    await box.json(["tasks", "add", "t", "Task"]);
    const run = ["tasks", "run", "--", "cat", box.write("output", TOO_MUCH)];
    expect(refusal(await runWithRoom(box, run))).toEqual(FOR_LACK_OF_SPACE);
    expect((await box.json(run)).done).toEqual(["t"]);
  });

  it("an install leaves the files that it cannot write, and the user's commit hook stays on", async () => {
    const box = new Sandbox();
    box.repository({ "AGENTS.md": "My rules\n" });
    chmodSync(box.write(".git/hooks/pre-commit", "#!/usr/bin/env node\n"), 0o755);
    const hooks = snapshot(box.path(".git/hooks"));
    const env = noRoomFor(/pre-commit|AGENTS/);
    const { status, json } = await box.run(["install", "--git-guard", "codex", "--json"], { env });
    expect([status, json.problems]).toMatchObject([1, [{ code: "DISK_FULL" }, { code: "DISK_FULL" }]]);
    expect([snapshot(box.path(".git/hooks")), box.read("AGENTS.md")]).toEqual([hooks, "My rules\n"]);
  });

  it("a stored change is acknowledged though its Markdown file has to wait", async () => {
    const box = new Sandbox();
    const { file } = await box.json(["knowledge", "set", "topic", "First"]);
    const set = await box.json(["knowledge", "set", "topic", "Second"], { env: noRoomFor(/drafts/) });
    expect(set.problems).toMatchObject([{ unwritten: true }]);
    expect(readFileSync(file, "utf8")).toMatch(/First\n$/);
    expect((await box.json(["knowledge", "get", "topic"])).body).toBe(set.body);
    expect(readFileSync(file, "utf8")).toMatch(/First\s+Second\n$/);

    await box.json(["knowledge", "forget", "topic"]);
    const back = await box.json(["knowledge", "forget", "topic", "--undo"], { env: noRoomFor(/drafts/) });
    expect(back.problems).toMatchObject([{ unwritten: true }]);
  });
});
