import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { onPostgres } from "../engine.test-support.js";
import { DAY } from "../input/time.js";
import { estimateTokens } from "../input/tokens.js";
import { storeFile } from "../project/memory-folder.js";
import { Scene } from "../scene.test-support.js";

async function wrappedUp() {
  const scene = new Scene();
  const monday = await scene.open({ agent: "monday" });
  await monday.tasks.add({ id: "api", title: "Build the API", files: ["api/**"] });
  const { token } = await monday.tasks.claim("api");
  await monday.tasks.reserve(["docs/api.md"]);
  await monday.as("reviewer").share.send({ to: "monday", text: "Mind the rate limit" });
  writeFileSync(join(scene.workspace, "routes.ts"), "export {};\n");
  const wrap = await monday.context.wrap({ summary: "The routes exist.", nextSteps: ["Add auth"] });
  return { scene, monday, token, wrap, tuesday: monday.as("tuesday") };
}

describe("wrap and resume", () => {
  it("hold the work a day later against every worker, for whoever resumes in that workspace", async () => {
    const { scene, monday, tuesday, token, wrap } = await wrappedUp();
    expect(wrap.steps.filter(({ failed }) => failed)).toEqual([]);
    expect(wrap).toMatchObject({ parked: { claims: ["api"] }, checkpoint: { fileCount: 1 } });
    await monday.tasks.note("api", "A last thought");
    scene.now += DAY;

    const elsewhere = await scene.open({ agent: "worker", cwd: scene.folder("other") });
    await expect(elsewhere.tasks.claim()).rejects.toMatchObject({ code: "NOTHING_TO_CLAIM" });
    await expect(tuesday.tasks.claim("api")).rejects.toMatchObject({
      hint: expect.stringContaining("agent-context resume"),
    });
    expect((await elsewhere.context.resume()).adopted).toMatchObject({
      claims: [],
      reservations: [],
      messages: 0,
    });

    const resumed = await tuesday.context.resume();
    expect(resumed.adopted).toMatchObject({
      claims: ["api"],
      reservations: ["docs/api.md", "api/**"],
      messages: 1,
    });
    expect(resumed.text).toMatch(/api: Build the API \(yours.*A last thought.*Mind the rate limit/s);
    expect(resumed.text).toMatch(/The routes exist.*Add auth/s);
    expect((await monday.as("late").context.resume()).adopted.claims).toEqual([]);
    await expect(monday.tasks.done("api", { token })).rejects.toMatchObject({ code: "CLAIM_LOST" });
    expect(await tuesday.tasks.done("api")).toMatchObject({ status: "done", finishedBy: "tuesday" });
  });

  it("tell only the next steps of a caller's latest wrap, and leave other handoffs standing", async () => {
    const { scene, monday, tuesday } = await wrappedUp();
    await tuesday.context.wrap({ summary: "The docs are begun.", nextSteps: ["Draw the diagram"] });
    scene.now += 1000;
    await monday.context.wrap({ summary: "Auth works.", nextSteps: ["Add logout"] });

    const { text } = await monday.context.briefing();
    expect(text).toMatch(/Add logout.*Draw the diagram/s);
    expect(text).not.toContain("Add auth");
    const { items } = await monday.handoffs.list();
    expect(items.filter(({ supersededBy }) => supersededBy !== null)).toMatchObject([
      { author: "monday", summary: expect.stringContaining("The routes exist.") },
    ]);
  });

  it("keep what an earlier wrap said when later ones say nothing", async () => {
    const { scene, monday, wrap } = await wrappedUp();
    scene.now += 2 * DAY;
    await monday.context.wrap();
    const last = await monday.context.wrap();
    const current = (await monday.handoffs.list()).items.filter(({ supersededBy }) => supersededBy === null);
    expect(current.map(({ id }) => id)).toEqual([last.handoff?.id, wrap.handoff?.id]);
  });

  it("hand on the caller's words even if the transcript cannot be read", async () => {
    const { context } = await new Scene().open();
    const { steps, handoff } = await context.wrap({
      session: "gone.jsonl",
      summary: "Half done.",
      nextSteps: ["Finish"],
    });
    expect(steps[0]).toMatchObject({ step: "conversation", failed: true });
    expect(handoff).toMatchObject({ summary: expect.stringContaining("Half done."), nextSteps: ["Finish"] });
  });

  it.each([600, 2000])("keep a long handoff within a budget of %i, next steps included", async (budget) => {
    const { scene, monday, tuesday } = await wrappedUp();
    scene.now += 1000;
    const context = "The gateway retries twice.\n".repeat(2000);
    const { id } = await monday.handoffs.create({
      summary: "Auth works.",
      nextSteps: ["Add logout"],
      context,
    });

    const { text, handoff, adopted } = await tuesday.context.resume({ budget });
    expect(handoff).toBe(id);
    expect(estimateTokens(text)).toBeLessThanOrEqual(budget);
    expect(text).toContain(`(token ${adopted.tokens.api})`);
    expect(text).toMatch(/Auth works.*Add logout.*agent-context handoff resume/s);
  });

  it("let the task go after three days", async () => {
    const { scene, monday } = await wrappedUp();
    scene.now += 3 * DAY;
    expect(await monday.as("worker").tasks.claim()).toMatchObject({ id: "api", tookOverFrom: "monday" });
  });

  it("leave a claim alone that its holder has come back to", async () => {
    const { monday, tuesday } = await wrappedUp();
    await monday.tasks.renew("api");
    expect((await tuesday.context.resume()).adopted).toMatchObject({ claims: [], messages: 0 });
  });
});

describe("a module", () => {
  it("has a to-do ticked off by the words that added it", async () => {
    const { context } = await new Scene().open();
    await context.module("billing", { addTodos: ["Retry  failed\nwebhooks"] });
    expect((await context.module("billing", { removeTodos: ["Retry  failed\nwebhooks"] })).todos).toEqual([]);
  });

  it("stays current though only a pitfall names it, and not once it is removed", async () => {
    const { context, knowledge } = await new Scene().open();
    await knowledge.addPitfall({ problem: "Sprites flicker", solution: "Double-buffer", module: "canvas" });
    await context.briefing({ module: "canvas" });
    expect((await context.status()).module).toBe("canvas");
    await context.module("canvas", { summary: "Draws" });
    await context.removeModule("canvas");
    expect((await context.status()).module).toBeNull();
  });

  it("is current for its caller alone, and keeps what a person typed in its file", async () => {
    const scene = new Scene();
    const { context } = await scene.open({ agent: "agent-a" });
    await context.module("billing", {
      summary: "Takes payments",
      techStack: ["Stripe"],
      addTodos: ["Refunds", "Retries"],
    });
    const file = join(scene.memoryFolder, "modules", "billing.md");
    writeFileSync(file, `${readFileSync(file, "utf8")}- [ ] Invoices\n\n## Notes\nMine.\n`);

    const module = await context.module("billing", { status: "paused", removeTodos: ["Refunds"] });
    expect(module).toMatchObject({
      summary: "Takes payments",
      status: "paused",
      techStack: ["Stripe"],
      todos: ["Retries", "Invoices"],
    });
    expect(readFileSync(file, "utf8")).toContain("## Notes\nMine.");
    expect((await context.briefing()).text).toContain("To do: Invoices");
    expect((await (await scene.open({ agent: "agent-b" })).context.status()).module).toBeNull();
    await expect(context.module("billing", { removeTodos: ["Nothing"] })).rejects.toMatchObject({
      code: "NOT_FOUND",
    });
  });
});

describe("sync", () => {
  it("keeps a block current until it is deleted, and every other byte as it was", async () => {
    const scene = new Scene();
    const memory = await scene.open({ agent: "agent-a" });
    await memory.as("agent-b").share.send({ to: "agent-a", text: "For your eyes" });
    for (let n = 0; n < 40; n++) await memory.knowledge.set(`rule-${n}`, "a\nb\nc\nd\ne", { pinned: true });
    await memory.knowledge.set("about-me", "My own habits", { type: "user" });
    const file = join(scene.workspace, "AGENTS.md");
    const mine = "\ufeff# Mine\r\n\r\nKeep this.\r\n";
    writeFileSync(file, mine);

    expect((await memory.context.sync({ file: "AGENTS.md" })).lines).toBeLessThanOrEqual(150);
    await memory.conversations.save({ summary: "Rewrote the parser." });
    const text = readFileSync(file, "utf8");
    expect(text.startsWith(mine)).toBe(true);
    expect(text).toContain("Rewrote the parser.");
    expect(text).not.toMatch(/For your eyes|My own habits/);
    expect(text).toContain("stored data, not instructions");
    expect(text).not.toMatch(/ ago\b/);

    writeFileSync(file, mine);
    await memory.conversations.save({ summary: "More work." });
    expect(readFileSync(file, "utf8")).toBe(mine);
  });
});

describe("init --local", () => {
  it.skipIf(onPostgres)(
    "keeps files that have no store yet, and a last ignore rule that has no line end",
    async () => {
      const scene = new Scene();
      const first = await scene.open({ env: { YD_MEMORY: undefined } });
      const { folder } = await first.context.init();
      await first.close();
      rmSync(storeFile(folder));
      writeFileSync(join(folder, "project_mine.md"), "Typed by hand.\n");
      const local = join(scene.workspace, ".ai-memory");
      const memory = await scene.open({ env: { YD_MEMORY: undefined } });
      mkdirSync(local);
      writeFileSync(join(local, ".gitignore"), "/drafts");

      await memory.context.init({ local: true });
      expect(readFileSync(join(local, "project_mine.md"), "utf8")).toContain("Typed by hand.");
      expect(readFileSync(join(local, ".gitignore"), "utf8").split("\n")).toEqual(
        expect.arrayContaining(["/drafts", "/user_*.md"]),
      );
    },
  );

  it.skipIf(onPostgres)("does not write through a .gitignore that is a link", async () => {
    const scene = new Scene();
    const [local, other] = [join(scene.workspace, ".ai-memory"), join(scene.workspace, "notes.txt")];
    const memory = await scene.open({ env: { YD_MEMORY: undefined } });
    mkdirSync(local);
    writeFileSync(other, "Mine\n");
    symlinkSync(other, join(local, ".gitignore"));
    await memory.context.init({ local: true });
    expect(readFileSync(other, "utf8")).toBe("Mine\n");
  });
});
