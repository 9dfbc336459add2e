import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { HOSTS, type Host, hooksOf, writeTranscript } from "./hosts.js";

const claude = HOSTS[0] as Host;

it("never breaks its host over a store that is locked or damaged", async () => {
  const box = new Sandbox();
  const store = join((await box.json(["context", "init"])).folder, "yardmaster.db");
  const fire = hooksOf(box, claude, "one");
  writeTranscript(box, "one", 1000);
  await box.batch(
    [
      ["tasks", "add", "api", "Build it"],
      ["tasks", "claim", "--lease", "1ms"],
    ],
    { agent: "agent-a" },
  );
  const writer = new DatabaseSync(store);
  writer.exec("begin immediate");
  expect(claude.context(await fire("start"))).toContain("restored the memory");
  expect(await fire("stop")).toBeUndefined();
  writer.close();

  box.write(store, "not a database".repeat(100));
  expect([await fire("start"), await fire("stop"), await fire("before", claude.edit("a.ts"))]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(box.read("../home/.local/state/yardmaster/hooks.log")).toMatch(/Gave up.*damaged/s);
});

it("guards a commit: allows where there is no memory, blocks on a clash, and follows the setting when it cannot check", async () => {
  const box = new Sandbox();
  box.repository();
  box.write("lib/pay.ts", "");
  box.git(["add", "-A"]);
  const guard = (agent = "agent-a") => box.run(["hook", "git", "pre-commit"], { agent });
  expect((await guard()).status).toBe(0);

  await box.json(["tasks", "reserve", "lib/**"], { agent: "agent-b" });
  expect(await guard()).toMatchObject({ status: 3, stderr: expect.stringContaining("agent-b") });
  expect((await guard("agent-b")).status).toBe(0);

  const { folder } = await box.json(["context", "init"]);
  box.write(join(folder, "yardmaster.db"), "not a database".repeat(100));
  expect(await guard()).toMatchObject({ status: 1, stderr: expect.stringContaining("Cannot check") });
  box.write(join(folder, "config.yaml"), "\ufeff# Ours\r\nGuard_When_Unsure: Allow\r\n");
  expect(await guard()).toMatchObject({ status: 0, stderr: expect.stringContaining("Cannot check") });
  box.write(join(folder, "config.yaml"), "\nguard-when-unsure: maybe\n");
  expect(await guard()).toMatchObject({ status: 2, stderr: expect.stringContaining("config.yaml:2") });
});
