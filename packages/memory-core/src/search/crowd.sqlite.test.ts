import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";

it("answers a question, and finds a word far into a text, among 200 notes that share their words", async () => {
  const scene = new Scene();
  const notes = {
    money: "Invoices are rounded half-even",
    long: `${"plain words ".repeat(420)}zanzibar`,
    ...Array.from(
      { length: 200 },
      (_, n) => `How we handle ${["invoices", "rounding", "logins", "deploys"][n % 4]} on server ${n}`,
    ),
  };
  const lines = Object.entries(notes).map(([key, value]) => JSON.stringify({ _type: "memory", key, value }));
  writeFileSync(join(scene.workspace, "issues.jsonl"), lines.join("\n"));
  const memory = await scene.open();
  await memory.import("issues.jsonl");
  const best = async (query: string) => (await memory.search(query, { limit: 3 })).items.map(({ id }) => id);

  expect(await best("how do we handle rounding on invoices?")).toContain("money");
  expect((await best("zanzibar words"))[0]).toBe("long");
  expect(await best("what is the weather in Paris?")).toEqual([]);
});
