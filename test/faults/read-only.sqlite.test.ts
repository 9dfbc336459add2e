import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { snapshot } from "../install/files.js";
import { ordinaryUser } from "../store/ordinary-user.js";
import { Sandbox } from "../support/sandbox.js";

describe.skipIf(process.platform === "win32")("a read-only folder", () => {
  it("that is the workspace is named by each command that writes there, and stops no other", async () => {
    const box = new Sandbox();
    box.write("app.txt", "old");
    await box.batch([
      ["decision", "log", "queue", "Poll", "Simplest"],
      ["checkpoint", "save"],
    ]);
    box.write("app.txt", "new");
    const run = ordinaryUser(box);
    execFileSync("chmod", ["-R", "a-w", box.project]);
    const files = snapshot(box.project);

    const writers = [
      "export backup.jsonl",
      "sync",
      "decision export adr",
      "context handoff create",
      "checkpoint restore latest",
      "install codex",
    ];
    for (const command of writers) {
      const { status, json } = await run([...command.split(" "), "--json"]);
      const { code, message } = json.error ?? json.problems[0];
      expect([status, code, message], command).toEqual([
        1,
        "FOLDER_UNWRITABLE",
        expect.stringContaining(box.project),
      ]);
    }
    expect(snapshot(box.project)).toEqual(files);
    expect((await run(["tasks", "add", "One"])).status).toBe(0);
  });

  it("of Markdown files fails no write or read, and its files are written once they can be", async () => {
    const box = new Sandbox();
    const [{ file }] = await box.batch([["knowledge", "set", "topic", "First"]]);
    const modules = `${dirname(file)}/modules`;
    await box.batch(["billing", "deleted"].map((name) => ["context", "module", name, "--summary", "Old"]));
    rmSync(`${modules}/deleted.md`);
    const run = ordinaryUser(box);
    chmodSync(modules, 0o500);

    expect((await run(["context", "module", "deleted"])).status).toBe(0);
    expect((await run(["context", "module", "billing", "--summary", "New"])).status).toBe(0);
    expect(await run(["knowledge", "set", "topic", "Second"])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/behind the store.*billing\.md/),
    });
    expect(readFileSync(file, "utf8")).toContain("Second");
    expect((await run(["doctor"])).status).toBe(1);

    chmodSync(modules, 0o700);
    expect((await run(["doctor"])).status).toBe(0);
    expect(readFileSync(`${modules}/billing.md`, "utf8")).toContain("New");
    expect(existsSync(`${modules}/deleted.md`)).toBe(true);
  });
});
