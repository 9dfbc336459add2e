import { chmodSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onPostgres, Sandbox } from "../support/sandbox.js";

const problems = ({ json }) => json.items.filter(({ ok }) => !ok);

test.skipIf(onPostgres)("doctor says which memory is in use and why, and writes nothing", async () => {
  const box = new Sandbox();
  box.repository({ ".beads/issues.jsonl": '{"id":"a-1","title":"One","status":"open"}\n' });
  const { healthy, items } = await box.json(["doctor"]);
  expect(healthy).toBe(true);
  expect(items[0].detail).toMatch(/memory.projects.project.*because .*YD_MEMORY is not set/);
  expect(items.at(-1)).toMatchObject({ check: "import", detail: expect.stringContaining(".beads") });
  expect(existsSync(join(box.home, ".claude"))).toBe(false);
});

test("doctor names wiring that was taken out, and a broken file, each with its fix", async () => {
  const box = new Sandbox();
  box.repository();
  box.env.YD_MEMORY = join(box.root, "memory");
  const { changes } = await box.json(["install", "claude-code"]);
  await box.json(["tasks", "add", "One"]);
  expect(problems(await box.run(["doctor", "--json"]))).toEqual([]);

  box.write(changes.find(({ id }) => id.includes("settings")).id, "{}\n");
  box.write("../memory/project_typed.md", "---\ntags: [\n---\nText\n");
  const outcome = await box.run(["doctor", "--json"]);
  expect(outcome.status).toBe(1);
  expect(problems(outcome).map(({ fix }) => fix)).toEqual(
    expect.arrayContaining([expect.stringContaining("YAML"), expect.stringContaining("yd install")]),
  );
});

test("a file that install edits keeps a mode wider than the umask", async () => {
  const box = new Sandbox();
  box.repository({ "CLAUDE.md": "# Rules\n", ".mcp.json": "{}\n" });
  chmodSync(box.path(".mcp.json"), 0o666);
  await box.json(["install", "claude-code"]);
  expect(box.read(".mcp.json")).toContain("yardmaster");
  expect(statSync(box.path(".mcp.json")).mode & 0o777).toBe(0o666);
});
