import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Transcript } from "../../packages/memory-core/src/conversations/transcript.test-support.js";
import { Sandbox } from "../support/sandbox.js";

it("makes one conversation and one decision when saves race", async () => {
  const box = new Sandbox();
  new Transcript(box.home, box.project).prompt("Build the login page");
  const words = ["context", "save", "--decision", "auth :: Use std::cookie :: Safer"];
  const saves = await Promise.all([1, 2, 3, 4].map(() => box.json(words)));
  expect(saves.map(({ id }) => id)).toEqual(["001", "001", "001", "001"]);
  expect(saves.filter(({ changed }) => changed)).toHaveLength(1);
  expect((await box.json(["decision", "list"])).items).toMatchObject([
    { topic: "auth", decision: "Use std::cookie" },
  ]);
});

it("leaves a transcript's secrets nowhere in the memory, and says how many it replaced", async () => {
  const box = new Sandbox();
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  new Transcript(box.home, box.project)
    .prompt(`Push with ${secret}`)
    .reply(`I found that ${secret} has expired.`);
  const env = { YD_MEMORY: join(box.root, "memory") };
  expect((await box.json(["context", "save"], { env })).redacted).toBeGreaterThanOrEqual(2);
  await box.json(["context", "search", "push"], { env });
  await box.json(["export", join(env.YD_MEMORY, "export.jsonl")], { env });
  const files = readdirSync(env.YD_MEMORY, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1")).join("");
  expect(stored).toContain("[REDACTED:");
  expect(stored).not.toContain(secret.slice(4));
});

it("refuses a file that is no transcript, a missing one and a decision without its reasoning", async () => {
  const box = new Sandbox();
  box.write("notes.txt", "Buy milk\n");
  const answers = await box.batch([
    ["context", "save", "--session", "notes.txt"],
    ["context", "save", "--session", "gone.jsonl"],
    ["context", "save", "--decision", "Use cookies"],
  ]);
  expect(answers.map(({ error }) => error)).toMatchObject([
    { code: "BAD_FILE", message: expect.stringContaining("notes.txt") },
    { code: "NOT_FOUND", message: expect.stringContaining("gone.jsonl") },
    { code: "BAD_INPUT" },
  ]);
});
