import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

it("lets a merge bring along someone else's reserved files, but not change them", async () => {
  const box = new Sandbox();
  box.repository({ "lib/pay.ts": "old\n" });
  box.git(["switch", "-c", "theirs"]);
  box.write("lib/pay.ts", "theirs\n");
  box.git(["commit", "-am", "Change the payments"]);
  box.git(["switch", "main"]);
  box.git(["merge", "--no-ff", "--no-commit", "theirs"]);
  await box.json(["tasks", "reserve", "lib/**"], { agent: "agent-b" });
  const guard = async () => (await box.run(["hook", "git", "pre-commit"], { agent: "agent-a" })).status;

  expect(await guard()).toBe(0);
  box.write("lib/pay.ts", "mine\n");
  box.git(["add", "-A"]);
  expect(await guard()).toBe(3);
});
