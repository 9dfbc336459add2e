import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { snapshot } from "../install/files.js";
import { Sandbox } from "../support/sandbox.js";

const COMMANDS = [
  ["tasks", "list"],
  ["tasks", "add", "Another"],
  ["knowledge", "get", "topic"],
  ["knowledge", "set", "topic", "More"],
  ["checkpoint", "save"],
  ["checkpoint", "restore", "latest"],
  ["context", "handoff", "create"],
  ["context", "search", "keep"],
  ["export", "backup.jsonl"],
  ["sync"],
];
const PAGE = 4096;
const USER_VERSION_OFFSET = 60;

async function filledStore() {
  const box = new Sandbox();
  const folder = join(box.root, "memory");
  box.env.YD_MEMORY = folder;
  box.write("app.txt", "old");
  await box.batch([
    ["tasks", "add", "t", "Keep me"],
    ["knowledge", "set", "topic", "Keep me"],
    ["checkpoint", "save"],
    ["export", "backup.jsonl"],
    ["tasks", "claim", "t", "agent-a"],
  ]);
  box.write("app.txt", "new");
  return { box, folder, store: join(folder, "yardmaster.db") };
}

async function expectAllRefused(box: Sandbox, code: string) {
  const files = snapshot(box.project);
  const answers = [
    ...(await box.batch(COMMANDS)),
    (await box.run(["--json", "tasks", "run", "--", "true"])).json,
  ];
  expect(answers.map(({ error }) => error?.code)).toEqual(answers.map(() => code));
  expect(snapshot(box.project)).toEqual(files);
}

it.each([
  ["emptied", () => Buffer.alloc(0)],
  ["overwritten after its first page", (bytes: Buffer) => bytes.fill("x", PAGE)],
])("a store that was %s stops every command, until doctor brings back every write", async (_, damage) => {
  const { box, folder, store } = await filledStore();
  const before = (await box.run(["export"])).stdout;
  const damaged = damage(readFileSync(store));
  writeFileSync(store, damaged);

  await expectAllRefused(box, "STORE_DAMAGED");
  const { status, stdout } = await box.run(["doctor"]);
  const [kept] = readdirSync(join(folder, ".yardmaster")).filter((name) => name.startsWith("damaged-"));
  expect([status, stdout]).toEqual([0, expect.stringContaining(kept)]);
  expect(readFileSync(join(folder, ".yardmaster", kept, "yardmaster.db")).equals(damaged)).toBe(true);
  expect((await box.run(["export"])).stdout).toBe(before);
  await box.json(["checkpoint", "restore", "latest"]);
  expect(box.read("app.txt")).toBe("old");
});

it("a deleted store is not taken for an empty one", async () => {
  const { box, store } = await filledStore();
  rmSync(store);
  await expectAllRefused(box, "STORE_DAMAGED");
  await box.json(["doctor"]);
  expect((await box.json(["tasks", "show", "t"])).assignee).toBe("agent-a");
});

it("a store from a newer release is left as it is by every command, doctor too", async () => {
  const { box, store } = await filledStore();
  const newer = readFileSync(store);
  newer.writeUInt32BE(999, USER_VERSION_OFFSET);
  writeFileSync(store, newer);

  await expectAllRefused(box, "STORE_TOO_NEW");
  expect(await box.run(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("Upgrade") });
  expect(readFileSync(store).equals(newer)).toBe(true);
});
