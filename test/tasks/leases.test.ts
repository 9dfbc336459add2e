import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { tasks } from "./commands.js";

const passed = (time: string) => setTimeout(Math.max(0, Date.parse(time) - Date.now()) + 5);

it("refuses every change from a holder whose lease was taken over", async () => {
  const sandbox = new Sandbox();
  await sandbox.batch(tasks("add t Work", "claim t --lease 1ms"), { agent: "agent-a" });
  const [, before] = await sandbox.batch(tasks("claim t", "show t"), { agent: "agent-b" });

  const changes = tasks(
    "done t",
    "renew t",
    "release t",
    "assign t agent-a",
    "reopen t",
    "edit t --title Mine",
  );
  expect(await sandbox.batch([...changes, ...tasks("show t")], { agent: "agent-a" })).toMatchObject([
    ...changes.map(() => ({ error: { code: "CLAIM_LOST" } })),
    { ...before, assignee: "agent-b" },
  ]);
});

it("tells namesakes apart by their tokens", async () => {
  const sandbox = new Sandbox();
  const [, first] = await sandbox.batch(tasks("add t Work", "claim t --lease 1ms"));
  const second = await sandbox.json(["tasks", "claim", "t"]);
  expect((await sandbox.run(["tasks", "claim", "t"])).status).toBe(3);
  expect((await sandbox.run(["tasks", "done", "t", "--token", first.token])).status).toBe(3);
  expect(
    (await sandbox.run(["tasks", "done", "t"], { env: { YD_TASK: "t", YD_CLAIM: first.token } })).status,
  ).toBe(3);
  expect((await sandbox.json(["tasks", "done", "t", "--token", second.token])).status).toBe("done");
});

it("suggests nothing in a refusal that takes a live claim or loses work", async () => {
  const sandbox = new Sandbox();
  await sandbox.batch(
    tasks(
      "add held Work",
      "add after Work held",
      "add epic Work",
      "add part Work --parent epic",
      "add kept Work",
      "add over Work",
      "claim held",
      "assign kept agent-a",
      "done over --result Shipped",
    ),
    { agent: "agent-a" },
  );
  const before = await sandbox.json(["tasks", "list", "--all"]);

  const refused = await sandbox.batch(
    tasks(
      "claim held",
      "done held",
      "release held",
      "remove held",
      "done held --token old",
      "claim kept",
      "claim after",
      "claim over",
      "remove epic",
      "add held Again",
      "dep add part epic",
    ),
    { agent: "agent-b" },
  );
  const advice = refused.map(({ error }) => `${error.message} ${error.hint}`).join("\n");
  const suggested = [...advice.matchAll(/`agent-tasks ([^`]+)`/g)].map((match) => match[1] as string);
  expect(advice).not.toContain("force");
  expect(suggested).toContain("next");
  await sandbox.batch(tasks(...suggested), { agent: "agent-b" });
  expect(await sandbox.json(["tasks", "list", "--all"])).toEqual(before);
});

it("frees a killed agent's task, but not one whose lease was renewed", async () => {
  const sandbox = new Sandbox();
  await sandbox.batch(
    tasks("add kept Work", "add lost Work", "claim kept --lease 300ms", "renew kept --lease 1h"),
    { agent: "agent-c" },
  );
  const doomed = sandbox.start(["batch"], { agent: "agent-a" });
  doomed.stdin.write('["tasks","claim","lost","--lease","500ms"]\n');
  await once(doomed.stdout, "data");
  doomed.kill("SIGKILL");

  expect(await sandbox.batch(tasks("claim --wait", "next"), { agent: "agent-b" })).toMatchObject([
    { id: "lost", tookOverFrom: "agent-a" },
    { total: 0 },
  ]);
});

it("ends deferrals and leases at the same instant in every time zone", async () => {
  const sandbox = new Sandbox();
  const start = Date.now();
  const [, , , deferred, claimed] = await sandbox.batch(
    tasks(
      "add later Work",
      "add held Work",
      "add distant Work",
      "defer later 500ms",
      "claim held --lease 500ms",
      "defer distant 2999-01-15T06:00",
      "add kept Work",
      "claim kept --lease 1h",
    ),
    { env: { TZ: "America/Chicago" } },
  );
  for (const time of [deferred.deferredUntil, claimed.leaseExpiresAt]) {
    expect(Date.parse(time)).toBeGreaterThanOrEqual(start + 500);
    expect(Date.parse(time)).toBeLessThanOrEqual(Date.now() + 500);
  }
  await passed(claimed.leaseExpiresAt);
  expect((await sandbox.json(["tasks", "list"], { env: { TZ: "Asia/Seoul" } })).items).toMatchObject([
    { id: "later", ready: true },
    { id: "held", ready: true },
    { id: "distant", ready: false, deferredUntil: "2999-01-15T12:00:00.000Z" },
    { id: "kept", ready: false },
  ]);
});
