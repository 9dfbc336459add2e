import { expect, it } from "vitest";
import { Scene } from "../../scene.test-support.js";
import { exported, openClone, saved } from "./clone.test-support.js";

async function withJournalOf(count: number) {
  const scene = new Scene();
  const [a, b] = [await openClone(scene, "a"), await openClone(scene, "b")];
  const issues = Array.from({ length: count }, (_, n) =>
    JSON.stringify({ id: `t${n}`, title: `Tâche ${n}` }),
  );
  await a.import(saved(scene, issues.join("\n")));
  const text = await exported(a);
  const [header, ...lines] = text.trim().split("\n");
  const end = lines.pop();
  const bring = (body: readonly string[]) => b.import(saved(scene, [header, ...body, end].join("\n")));
  return { b, text, lines, bring };
}

it.each([400, 450])("restores a journal of %i entries from lines reversed and doubled", async (count) => {
  const { b, text, lines, bring } = await withJournalOf(count);
  await bring([...lines.toReversed(), ...lines]);
  expect(await exported(b)).toBe(text);
  await b.tasks.done("t0");
  expect((await b.tasks.show("t0")).status).toBe("done");
});

it("names an entry that a much earlier line gives differently", async () => {
  const { lines, bring } = await withJournalOf(450);
  const first = lines.findIndex((line) => line.startsWith('{"is":"entry"'));
  await expect(bring([...lines, (lines[first] as string).replace("Tâche", "Other")])).rejects.toThrow(
    `Line ${first + 2} gives the same entry differently.`,
  );
});
