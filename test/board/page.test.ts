import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { hasBrowser, openBrowser } from "../support/browser.js";
import { boardOf } from "../support/running-board.js";
import { Sandbox } from "../support/sandbox.js";

let browser: Browser;

async function boardWith(commands: string[][], sandbox = new Sandbox()) {
  await sandbox.batch(commands, { agent: "agent-a" });
  const { link } = await boardOf(sandbox.start(["board"]));
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  page.setDefaultTimeout(15_000);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const open = async (route: string) => {
    await page.goto("about:blank");
    await page.goto(`${link}#/${route}`);
  };
  return { sandbox, link, page, errors, open };
}

/** Carries one port's traffic to the board, and can be cut as a tunnel can. */
async function tunnelTo(link: URL) {
  const sockets = new Set<Socket>();
  let isCut = false;
  const server = createServer((near) => {
    if (isCut) return void near.destroy();
    const far = connect(Number(link.port), link.hostname);
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, link.hostname), "listening");
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  const mend = () => {
    isCut = false;
  };
  return { server: `http://${link.hostname}:${(server.address() as AddressInfo).port}`, cut, mend };
}

describe.skipIf(!hasBrowser)("the board's page", () => {
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser.close());

  it.each(["tasks", "graph"])("shows a claim in the %s view without a reload", async (view) => {
    const { sandbox, page, open } = await boardWith([["tasks", "add", "api", "Build the API"]]);
    await open(view);
    await page.waitForSelector('[data-task="api"][data-state="ready"]');
    let loads = 0;
    page.on("load", () => loads++);
    await sandbox.json(["tasks", "claim", "api"], { agent: "agent-b" });
    expect(await page.textContent('[data-task="api"][data-state="claimed"]')).toMatch(/agent-b.* left/);
    expect(loads).toBe(0);
  });

  it("shows a task as ready once its lease lapses, with no commit to announce it", async () => {
    const { sandbox, page, open } = await boardWith([["tasks", "add", "api", "Build the API"]]);
    await open("tasks");
    await page.waitForSelector('[data-connection="live"]');
    await sandbox.json(["tasks", "claim", "api", "--lease", "2s"], { agent: "agent-b" });
    const card = page.locator('[data-task="api"][data-state="ready"]', { hasText: "agent-b" });
    expect(await card.textContent()).toContain("lease lapsed");
  });

  it("gives up its connection while hidden, and catches up when shown", async () => {
    const { sandbox, page, open } = await boardWith([["tasks", "add", "api", "Build the API"]]);
    const setHidden = (isHidden: boolean) =>
      page.evaluate(`
        Object.defineProperty(document, "hidden", { value: ${isHidden}, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      `);
    await open("tasks");
    await page.waitForSelector('[data-connection="live"]');
    await Promise.all([
      page.waitForEvent("requestfailed", (request) => request.url().includes("/events")),
      setHidden(true),
    ]);
    await sandbox.json(["tasks", "claim", "api"], { agent: "agent-b" });
    await setHidden(false);
    expect(await page.textContent('[data-task="api"][data-state="claimed"]')).toContain("agent-b");
  });

  it("shows markup as text", async () => {
    const markup = '<script>document.title = "ran"</script><img src="/picture"> ![picture](/picture)';
    const { page, open, errors } = await boardWith([
      ["tasks", "add", "api", markup],
      ["knowledge", "set", "style", markup],
      ["share", "send", "all", markup],
    ]);
    for (const route of ["tasks", "graph", "knowledge", "agents"]) {
      await open(route);
      await page.getByText(markup).first().waitFor();
      expect(await page.locator("#app script, #app img").count()).toBe(0);
    }
    expect(errors).toEqual([]);
  });

  it("says that the connection is lost, and then catches up", async () => {
    const { sandbox, link } = await boardWith([["tasks", "add", "api", "Build the API"]]);
    const { server, cut, mend } = await tunnelTo(link);
    const page = await browser.newPage({ proxy: { server, bypass: "<-loopback>" } });
    onTestFinished(() => page.close());
    await page.goto(link.href);
    await page.waitForSelector('[data-connection="live"]');
    await page.waitForSelector('[data-task="api"]');

    cut();
    expect(await page.getByRole("alert").textContent()).toContain("The connection is lost");
    await sandbox.json(["tasks", "claim", "api"]);
    expect(await page.getAttribute('[data-task="api"]', "data-state")).toBe("ready");

    mend();
    await page.waitForSelector('[data-task="api"][data-state="claimed"]');
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  it("opens each view from its link, with no error and no change to the memory", async () => {
    const sandbox = new Sandbox();
    sandbox.repository({ "api.js": "before\n" });
    const { page, open, errors } = await boardWith(
      [
        ["tasks", "add", "schema", "Design the schema"],
        ["tasks", "add", "api", "Build the API", "schema"],
        ["tasks", "note", "api", "Page the results"],
        ["tasks", "claim", "schema"],
        ["share", "send", "agent-b", "The schema is mine"],
        ["knowledge", "set", "ports", "The server listens on 8080"],
        ["decision", "log", "database", "Use SQLite", "No server to run"],
        ["context", "handoff", "create", "--summary", "Half is done", "--next", "Add the indexes"],
        ["checkpoint", "save", "first"],
      ],
      sandbox,
    );
    sandbox.write("api.js", "after\n");
    const state = () =>
      Promise.all([sandbox.json(["share", "feed", "--peek"]), sandbox.json(["share", "who", "--all"])]);
    const before = await state();
    for (const [route, text] of Object.entries({
      tasks: "Design the schema",
      "tasks?task=api": "Why it waits",
      "graph?task=api": "Page the results",
      agents: "The schema is mine",
      knowledge: "Version 1",
      "knowledge?q=sqlite": "Use SQLite",
      decisions: "In force",
      handoffs: "Add the indexes",
      checkpoints: "+after",
    })) {
      await open(route);
      await page.getByText(text).first().waitFor();
    }
    expect(errors).toEqual([]);
    expect(await state()).toEqual(before);
  });

  it("opens a large graph on its unfinished work, and folds finished parents", async () => {
    const subtasks = Array.from({ length: 45 }, (_, index) => `part-${index}`);
    const { page, open } = await boardWith([
      ["tasks", "add", "left", "Still to do"],
      ["tasks", "add", "epic", "A finished parent"],
      ...subtasks.map((id) => ["tasks", "add", id, "A part", "--parent", "epic"]),
      ...[...subtasks, "epic"].map((id) => ["tasks", "done", id]),
    ]);
    const nodes = () => page.locator("[data-task]").count();
    await open("graph");
    await expect.poll(nodes, { timeout: 15_000 }).toBe(1);
    await page.getByRole("link", { name: "All", exact: true }).click();
    const fold = page.getByRole("button", { name: "45 subtasks" });
    await fold.waitFor();
    expect(await nodes()).toBe(2);
    await fold.click();
    await page.waitForSelector('[data-task="part-0"]', { state: "attached" });
    expect(await nodes()).toBe(47);
  });

  it("pans the graph by dragging, zooms by keyboard, and selects by a click", async () => {
    const { page, open } = await boardWith([["tasks", "add", "constructor", "Build the API"]]);
    await open("graph");
    const node = page.locator("[data-task]");
    const before = (await node.boundingBox()) ?? expect.unreachable();
    await page.mouse.move(100, 200);
    await page.mouse.down();
    await page.mouse.move(150, 200);
    await page.mouse.up();
    expect(await node.boundingBox()).toEqual({ ...before, x: before.x + 50 });
    await page.keyboard.press("+");
    expect((await node.boundingBox())?.width).toBeGreaterThan(before.width);
    await node.click();
    await page.getByRole("heading", { name: "Build the API" }).waitFor();
  });

  it("filters, opens and closes a task by keyboard", async () => {
    const { page, open } = await boardWith([
      ["tasks", "add", "api", "Build the API"],
      ["tasks", "add", "guide", "Write the guide"],
    ]);
    await open("tasks");
    await page.waitForSelector('[data-task="api"]');
    await page.keyboard.press("/");
    await page.keyboard.type("guide");
    await page.waitForSelector('[data-task="api"]', { state: "detached" });
    await page.locator('[data-task="guide"]').press("Enter");
    await page.getByRole("heading", { name: "Write the guide" }).waitFor();
    expect(new URL(page.url()).hash).toBe("#/tasks?q=guide&task=guide");
    await page.keyboard.press("Escape");
    await page.waitForSelector("aside", { state: "detached" });
    await page.waitForSelector('[data-task="guide"]:focus');
  });
});
