import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const kindsOf = ({ items }: { items: { kind: string }[] }) => items.map(({ kind }) => kind).sort();

it("searches each command's own records, and all of them from agent-context", async () => {
  const box = new Sandbox();
  await box.batch([
    ["knowledge", "set", "money", "Invoices are rounded half-even"],
    ["decision", "log", "tax", "Round each invoice line", "The law says so"],
    ["tasks", "add", "t1", "Round the old invoices"],
    ["share", "send", "all", "Invoice rounding has changed"],
  ]);
  const answers = await box.batch([
    ...["knowledge", "decision", "tasks", "share", "context"].map((each) => [
      each,
      "search",
      "round",
      "invoices",
    ]),
    ["context", "search", "invoices", "--kind", "task,message"],
  ]);
  expect(answers.map(kindsOf)).toEqual([
    ["knowledge"],
    ["decision"],
    ["task"],
    ["message"],
    ["decision", "knowledge", "message", "task"],
    ["message", "task"],
  ]);
  expect((await box.run(["context", "search", "half-even"])).stdout).toMatch(
    /^knowledge\tmoney\t\S+\tInvoices are rounded half-even\n$/,
  );
  expect(await box.run(["context", "search", "weather"])).toMatchObject({ status: 0, stdout: "" });
  expect(await box.run(["context", "search", "tax", "--kind", "tusk"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Choose from"),
  });
});

it("reports progress while a large index is built, and gives those who search meanwhile the same answer", async () => {
  const box = new Sandbox();
  const tasks = Array.from({ length: 2000 }, (_, index) => ({
    id: `t${index}`,
    title: `Port module m${index}`,
  }));
  await box.json(["tasks", "apply", box.write("plan.yaml", JSON.stringify({ tasks }))]);
  const runs = await Promise.all([1, 2, 3].map(() => box.run(["tasks", "search", "port m77", "--json"])));
  for (const { json } of runs) expect([json.items[0].id, json.total]).toEqual(["t77", 2000]);
  expect(runs.filter(({ stderr }) => stderr.includes("2000 of 2000"))).toHaveLength(1);
});
