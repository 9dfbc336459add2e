import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { freePort, PASSWORD } from "../support/postgres-server.js";
import { type Fate, Relay } from "../support/relay.js";
import { Sandbox } from "../support/sandbox.js";

async function behindRelay() {
  const box = new Sandbox();
  await box.json(["tasks", "add", "first", "First"]);
  const relay = new Relay(box.env.YD_DATABASE_URL as string);
  onTestFinished(() => relay.close());
  return { box, relay, env: { YD_DATABASE_URL: await relay.open() } };
}

test.each<Fate>(["cut before", "cut after"])(
  "a commit that is %s it arrives is stored once",
  async (fate) => {
    const { box, relay, env } = await behindRelay();
    let cuts = 0;
    relay.decide = (request) => (request.includes("insert into commits") && cuts++ === 0 ? fate : "pass");
    const { id } = await box.json(["tasks", "add", "Second"], { env });
    expect(cuts).toBe(fate === "cut before" ? 2 : 1);
    expect((await box.json(["tasks", "list"])).items.map((task) => task.id)).toEqual(["first", id]);
  },
);

test("a commit that cannot be asked about is reported as unknown", async () => {
  const { box, relay, env } = await behindRelay();
  relay.decide = (request) => {
    if (!request.includes("insert into commits")) return "pass";
    relay.decide = () => "cut before";
    return "cut after";
  };
  const { status, json } = await box.run(["tasks", "add", "Second", "--json"], { env });
  expect([status, json.error.code]).toEqual([1, "OUTCOME_UNKNOWN"]);
});

test("an export whose connection breaks midway writes no line twice", async () => {
  const { box, relay, env } = await behindRelay();
  let cuts = 0;
  relay.decide = (request) => (request.includes('from "workspaces"') && cuts++ === 0 ? "cut before" : "pass");
  const { status, stdout } = await box.run(["export"], { env });
  expect(status).toBe(1);
  expect(stdout.match(/"is":"task"/g) ?? []).not.toHaveLength(2);
});

test("a server that is down, refuses, or lacks the TLS asked for is an error that keeps the password to itself", async () => {
  const box = new Sandbox();
  const url = box.env.YD_DATABASE_URL as string;
  const attempts = {
    "cannot be reached": url.replace(/:\d+\//, `:${await freePort()}/`),
    "password authentication failed": url.replace(PASSWORD, `${PASSWORD}-not`),
    "does not support SSL": `${url}?sslmode=require`,
    "not a PostgreSQL URL": url.replace(PASSWORD, `12/${PASSWORD}`),
  };
  for (const [cause, YD_DATABASE_URL] of Object.entries(attempts)) {
    const { status, stdout, stderr } = await box.run(["tasks", "add", "One"], {
      env: { YD_DATABASE_URL, YD_DEBUG: "1" },
    });
    expect(status).toBeGreaterThan(0);
    expect(stderr).toContain(cause);
    expect(stdout + stderr).not.toContain(PASSWORD);
  }
  await box.batch([
    ["knowledge", "set", "a", "b"],
    ["checkpoint", "save"],
  ]);
  expect((await box.run(["doctor"])).stdout).not.toContain(PASSWORD);
  expect(() => execFileSync("grep", ["-r", PASSWORD, box.root])).toThrow(
    expect.objectContaining({ status: 1 }),
  );
  expect(execFileSync("find", [box.root, "-name", "yardmaster.db"], { encoding: "utf8" })).toBe("");
});
