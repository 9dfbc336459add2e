import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DAY } from "../input/time.js";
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
    expect(resumed.handoff?.text).toMatch(/The routes exist.*Add auth/s);
    expect((await monday.as("late").context.resume()).adopted.claims).toEqual([]);
    await expect(monday.tasks.done("api", { token })).rejects.toMatchObject({ code: "CLAIM_LOST" });
    expect(await tuesday.tasks.done("api")).toMatchObject({ status: "done", finishedBy: "tuesday" });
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
  it("keeps files that have no store yet, and a last ignore rule that has no line end", async () => {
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
  });
});
