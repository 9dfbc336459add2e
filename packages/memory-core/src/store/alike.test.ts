import { expect, onTestFinished, test, vi } from "vitest";
import { onPostgres } from "../engine.test-support.js";
import { DAY } from "../input/time.js";
import { promptFor } from "../runner/prompt.js";
import { Scene } from "../scene.test-support.js";
import { requireTask } from "../tasks/lookup.js";

// Where the engines would differ if left to themselves.

const ids = ({ items }) => items.map(({ id }) => id);

test("a topic with capitals beyond ASCII is found as it was written", async () => {
  const { decisions, knowledge } = await new Scene().open();
  const { id } = await decisions.log({ topic: "Übersicht", decision: "One page", reasoning: "Short" });
  expect(ids(await decisions.list({ topic: "ÜBERSICHT" }))).toEqual([id]);
  await knowledge.set("Übersicht", "One page");
  expect((await knowledge.set("Übersichd", "Two pages")).similarTopics).toEqual(["Übersicht"]);
});

test("a tag with half a surrogate pair does not stop others from being found", async () => {
  const { decisions } = await new Scene().open();
  const log = (tags: string[]) => decisions.log({ topic: "a", decision: tags.join(), reasoning: "c", tags });
  const both = await log(["cut \ud83d", "api"]);
  await log(['"api', "api2"]);
  expect(ids(await decisions.list({ tag: "api" }))).toEqual([both.id]);
});

test("a prompt tells of finished dependencies before those that never were", async () => {
  const session = await new Scene().session();
  const { tasks } = await new Scene().open({ memory: session.setting.location.folder });
  await tasks.add({ id: "open", title: "Open" });
  await tasks.add({ id: "finished", title: "Finished" });
  await tasks.add({ id: "last", title: "Last", dependsOn: ["open", "finished"] });
  await tasks.claim({ id: "finished" });
  await tasks.done("finished");
  const prompt = await session.read(async (reader) =>
    promptFor(reader, await requireTask(reader, "last"), []),
  );
  expect(prompt.match(/^### \w+/gm)).toEqual(["### finished", "### open"]);
});

test.runIf(onPostgres)("what a server cannot take is refused by its cause", async () => {
  const { tasks, decisions } = await new Scene().open();
  await expect(decisions.list({ topic: "a\0b" })).rejects.toMatchObject({ code: "BAD_INPUT" });
  const letter = (at: number) => String.fromCodePoint(0x4e00 + ((at * at * 7919) % 20_011));
  const labels = Array.from({ length: 20 }, (_, label) =>
    Array.from({ length: 100 }, (_, at) => letter(100 * label + at)).join(""),
  );
  await expect(tasks.add({ title: "Wide", labels })).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
});

test.runIf(onPostgres)(
  "handoffs, ages and searches go by the server's clock, not the machine's",
  async () => {
    const now = Date.now();
    vi.useFakeTimers({ toFake: ["Date"], now: now + 3 * DAY });
    onTestFinished(() => void vi.useRealTimers());
    const memory = await new Scene().open({ clock: undefined });
    await memory.knowledge.set("deploys", "Tuesdays");
    await memory.conversations.save({ summary: "Moved the importer" });
    const { createdAt } = await memory.handoffs.create({ summary: "Half done" });
    expect(Date.parse(createdAt)).toBeLessThan(now + DAY);
    expect(ids(await memory.search("Tuesdays", { since: "1h" }))).toEqual(["deploys"]);
    expect((await memory.context.briefing()).text).not.toMatch(/\b3 ?d\w* ago/);
  },
);
