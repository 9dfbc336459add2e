import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

// The test's own time limit is the cap on time: the sandbox kills whatever still runs then.

const MIB = 2 ** 20;
const CAPPED = { env: { NODE_OPTIONS: "--max-old-space-size=128" } };
const LINE = "Some wörds, and more of them, to fill a line of a long text.\n";
const textOf = (bytes: number) =>
  Buffer.alloc(bytes, LINE)
    .fill("x", bytes - 100)
    .toString();
const codes = (answers) => answers.map(({ error }) => error?.code);

async function boxWithTask() {
  const box = new Sandbox();
  await box.json(["tasks", "add", "t", "Task"]);
  const exported = async () => (await box.run(["export"])).stdout;
  return { box, exported, before: await exported() };
}

it("takes a text of 8 MiB, and refuses one byte more in each kind of record", async () => {
  const { box, exported, before } = await boxWithTask();
  const [under, past] = [textOf(8 * MIB), textOf(8 * MIB + 1)];
  expect(Buffer.byteLength(under)).toBe(8 * MIB);

  const { status, json } = await box.run(["share", "write", "agent-a", "-", "--json"], {
    ...CAPPED,
    input: past,
  });
  expect([status, json.error.code]).toEqual([2, "LIMIT_EXCEEDED"]);
  const others = [
    ["tasks", "note", "t", past],
    ["knowledge", "set", "topic", past],
    ["tasks", "done", "t", "--result", past],
    ["decision", "log", "topic", "Decided", past],
    ["share", "send", "all", past],
    ["knowledge", "pitfall", "Problem", past],
    ["context", "save", "--summary", past],
    ["context", "module", "billing", "--summary", past],
    ["context", "handoff", "create", "--summary", past],
  ];
  expect(codes(await box.batch(others, CAPPED))).toEqual(others.map(() => "LIMIT_EXCEEDED"));
  expect(await exported()).toBe(before);

  const [task, state] = await box.batch(
    [
      ["tasks", "edit", "t", "--body", under],
      ["share", "write", "agent-a", box.write("state.md", under)],
    ],
    CAPPED,
  );
  expect([task.body === under, state.bytes]).toEqual([true, 8 * MIB]);
});

it("can still edit and tidy an entry that is one word of 8 MiB, but not add to it", async () => {
  const box = new Sandbox();
  const input = "x".repeat(8 * MIB);
  const { file } = await box.json(["knowledge", "set", "topic", "-"], { ...CAPPED, input });
  writeFileSync(file, readFileSync(file, "utf8").replace("\nxxxx", "\nedit"));
  const [entry, ...others] = await box.batch(
    [
      ["knowledge", "get", "topic"],
      ["optimize", "maintain"],
      ["knowledge", "set", "topic", "More"],
    ],
    CAPPED,
  );
  expect([entry.body.slice(0, 5), entry.body.length]).toEqual(["editx", 8 * MIB]);
  expect(codes(others)).toEqual([undefined, "LIMIT_EXCEEDED"]);
});

it("takes a name of 200 characters however many bytes they are, and refuses one more", async () => {
  const { box, exported, before } = await boxWithTask();
  box.write("state.md", "State");
  const naming = (name: string) => [
    ["tasks", "add", name, "Task"],
    ["tasks", "add", "Labelled", "--label", name],
    ["tasks", "claim", "t", name],
    ["knowledge", "set", name, "Text"],
    ["decision", "log", name, "Decided", "Because"],
    ["share", "send", name, "Text"],
    ["share", "write", name, "state.md"],
    ["context", "module", name, "--summary", "Text"],
    ["checkpoint", "save", name],
  ];
  const refused = await box.batch(
    [...naming("𝒳".repeat(201)), ["tasks", "add", "an id", "Task", "t"]],
    CAPPED,
  );
  expect(codes(refused)).toEqual([...naming("").map(() => "LIMIT_EXCEEDED"), "BAD_INPUT"]);
  expect(await exported()).toBe(before);
  const taken = await box.batch(naming("𝒳".repeat(200)), CAPPED);
  expect(taken.filter(({ error, problems }) => error ?? problems)).toEqual([]);
});

it("takes a glob of 1,024 characters or 256 alternatives, and refuses more", async () => {
  const box = new Sandbox();
  const reserve = (glob: string) => box.run(["tasks", "reserve", glob], CAPPED);
  const long = "a/".repeat(511);
  const outcomes = await Promise.all(
    [`${long}abc`, "{a,b}".repeat(9), `${long}ab`, "{a,b}".repeat(8)].map(reserve),
  );
  expect(outcomes.map(({ status }) => status)).toEqual([2, 2, 0, 0]);
  expect((await box.run(["export"])).stdout.match(/"is":"reservation"/g)).toHaveLength(2);
});

it("answers a batch line of 64 MiB, refuses a longer one, and goes on", async () => {
  const line = (id: string, bytes: number) => `${`["tasks","add","${id}","Task"]`.padEnd(bytes)}\n`;
  const input = `${line("past", 64 * MIB + 1)}${line("under", 64 * MIB)}["tasks","list"]`;
  const { stdout } = await new Sandbox().run(["batch"], { ...CAPPED, input });
  expect(stdout.split("\n", 3).map((answer) => JSON.parse(answer))).toMatchObject([
    { error: { code: "LIMIT_EXCEEDED" } },
    { id: "under" },
    { total: 1 },
  ]);
});

it("refuses a file over 1 GiB unread, whichever command would bring it in", async () => {
  const { box, exported, before } = await boxWithTask();
  for (const [name, ...words] of [
    ["large.jsonl", "import"],
    ["large.yaml", "tasks", "apply"],
    ["large.jsonl", "sync"],
  ]) {
    truncateSync(box.write(name, ""), 1024 * MIB + 1);
    const { status, json } = await box.run([...words, name, "--json"], CAPPED);
    expect([status, json.error.code], words[0]).toEqual([2, "LIMIT_EXCEEDED"]);
  }
  expect(await exported()).toBe(before);
});

it("keeps the start and the end of a run's output within 8 MiB", async () => {
  const box = new Sandbox();
  await box.json(["tasks", "add", "t", "Task"]);
  const output = box.write("output", `START\n${textOf(9 * MIB)}\nEND\n`);
  await box.json(["tasks", "run", "--", "cat", output], CAPPED);
  const { stdout } = await box.run(["tasks", "log", "t"], CAPPED);
  expect(Buffer.byteLength(stdout)).toBeLessThan(8 * MIB);
  expect(stdout.match(/START|left out|END/g)?.slice(0, 3)).toEqual(["START", "left out", "END"]);
});
