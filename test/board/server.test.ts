import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { expect, it } from "vitest";
import { READS, type Reads } from "../../apps/board/src/api.js";
import { boardOf, eventsOf } from "../support/running-board.js";
import { Sandbox } from "../support/sandbox.js";

const PATHS = ["/", "/page.js", "/page.css", "/api/graph", "/events"];

async function running(box = new Sandbox()) {
  await box.json(["tasks", "add", "schema", "Design the schema"]);
  const child = box.start(["board"]);
  const board = await boardOf(child);
  const read = async (name: string, ...words: string[]) => {
    const response = await fetch(board.address(`/api/${name}`, ...words));
    return { status: response.status, json: await response.json() };
  };
  return { box, child, board, read };
}

it("prints a link to loopback, with a token that is new at each start", async () => {
  const { box, board } = await running();
  expect(board.link.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  expect((await boardOf(box.start(["board"]))).link.search).not.toBe(board.link.search);
});

it("answers only with the token, and lets the page load nothing from elsewhere", async () => {
  const { board } = await running();
  for (const path of PATHS) {
    const { status, headers } = await fetch(board.address(path));
    expect(status).toBe(200);
    expect(Object.fromEntries(headers)).toMatchObject({
      "cache-control": "no-store",
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
      "content-security-policy": expect.stringMatching(/^default-src 'none'; script-src 'self';/),
    });
    for (const query of ["", "?token=", `?token=${"0".repeat(32)}`, `?token=${"é".repeat(32)}`]) {
      const refused = await fetch(new URL(path + query, board.link));
      expect([refused.status, (await refused.json()).error.message]).toEqual([
        403,
        "The token is missing or wrong.",
      ]);
    }
  }
});

it("refuses a request made under another host's name", async () => {
  const { board } = await running();
  const statusAs = async (name: string) => {
    const request = get(board.link, { headers: { host: `${name}:${board.link.port}` } });
    const [response] = (await once(request, "response")) as [IncomingMessage];
    return response.resume().statusCode;
  };
  expect(await statusAs("localhost")).toBe(200);
  for (const name of ["example.com", "localhost.example.com", "127.0.0.1.example.com"])
    expect(await statusAs(name)).toBe(403);
});

it("refuses every method but GET", async () => {
  const { board } = await running();
  for (const method of ["POST", "PUT", "PATCH", "DELETE", "OPTIONS"]) {
    const { status, headers } = await fetch(board.address("/api/graph"), { method });
    expect([status, headers.get("allow")]).toEqual([405, "GET"]);
  }
});

it("gives a read's answer, or its error with a fitting status", async () => {
  const { box, read } = await running();
  expect(await read("task", "schema")).toEqual({
    status: 200,
    json: await box.json(["tasks", "show", "schema"]),
  });
  expect(await read("task", "shema")).toEqual({
    status: 404,
    json: {
      error: {
        code: "NOT_FOUND",
        message: "There is no task shema.",
        hint: expect.stringContaining("schema"),
      },
    },
  });
  expect(await read("task")).toMatchObject({ status: 400, json: { error: { code: "BAD_INPUT" } } });
  expect((await read("constructor")).status).toBe(404);
});

it("changes no record, whatever is read", async () => {
  const box = new Sandbox();
  box.repository();
  const { read } = await running(box);
  const [, , decision, , checkpoint, handoff] = await box.batch(
    [
      ["tasks", "claim", "schema"],
      ["knowledge", "set", "database", "One file, and no server"],
      ["decision", "log", "database", "Use SQLite", "No server to run"],
      ["share", "send", "all", "Hello"],
      ["checkpoint", "save", "start"],
      ["context", "handoff", "create", "schema"],
    ],
    { agent: "agent-a" },
  );
  const words: Partial<Record<keyof Reads, string[]>> = {
    task: ["schema"],
    log: ["schema"],
    search: ["server"],
    topic: ["database"],
    history: ["database"],
    decision: [decision.id],
    handoff: [handoff.id],
    diff: [checkpoint.id],
  };
  box.write("schema.sql", "create table t (id text);\n");
  const records = async () => (await box.run(["export"])).stdout.split("\n").slice(1);
  const before = await records();
  expect(before.join()).toContain("Use SQLite");
  for (const name of Object.keys(READS))
    expect([name, (await read(name, ...(words[name] ?? []))).status]).toEqual([name, 200]);
  expect(await records()).toEqual(before);
});

it("sends an event on connecting, and after a claim or a renewal by another process", async () => {
  const { box, board, read } = await running();
  const nextEvent = await eventsOf(board);
  await nextEvent();
  for (const words of [["claim"], ["renew", "schema", "--lease", "9h"]]) {
    const { leaseExpiresAt } = await box.json(["tasks", ...words]);
    await nextEvent();
    expect((await read("graph")).json.tasks).toMatchObject([{ status: "claimed", leaseExpiresAt }]);
  }
});

it("stops on a signal, though a page is connected", async () => {
  const { child, board } = await running();
  await (await eventsOf(board))();
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});

it("names the cause where it cannot listen on the port asked for", async () => {
  const { box, board } = await running();
  const { port } = board.link;
  expect(await box.run(["board", "--port", port])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(`Port ${port} is in use.`),
  });
  expect((await box.run(["board", "--port", "70000", "--json"])).json.error.code).toBe("BAD_INPUT");
});
