import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, it } from "vitest";
import { MIGRATIONS } from "../../packages/memory-core/src/store/migrations.js";
import { ask, type Expectations, variablesFor } from "../fixtures/questions.js";
import { postgresPrograms } from "../support/postgres-server.js";
import { builtCommand, onPostgres, REPOSITORY, Sandbox } from "../support/sandbox.js";

const FORMATS = MIGRATIONS.map((_, index) => index + 1);
const archiveOf = (format: number) =>
  join(REPOSITORY, `test/fixtures/format-${format}/${onPostgres ? "postgres" : "sqlite"}.tar.gz`);

it("has a fixture of every format", () => {
  expect(FORMATS.map(archiveOf).filter((archive) => !existsSync(archive))).toEqual([]);
});

it.each(FORMATS)("opens a memory of format %d whole, restores from it and writes to it", async (format) => {
  const box = new Sandbox();
  execFileSync("tar", ["-xzf", archiveOf(format), "--no-same-owner", "-C", box.root]);
  const url = inject("databaseUrl");
  if (url !== undefined)
    execFileSync(
      join(postgresPrograms() ?? "", "psql"),
      ["-Xq1", "-vON_ERROR_STOP=1", "-f", "dump.sql", url],
      { cwd: box.root },
    );
  const expected: Expectations = JSON.parse(readFileSync(join(box.root, "expected.json"), "utf8"));
  const env = variablesFor(box.root, url, expected.askedAt);

  // A later release may say more, but never less or otherwise.
  const { answers, exported } = ask(builtCommand("yd"), box.root, env, Object.keys(expected.answers));
  for (const [question, answer] of Object.entries(expected.answers))
    expect(answers[question], question).toMatchObject(answer);
  expect(exported).toMatchObject(expected.exported);

  appendFileSync(join(box.root, "memory/project_conventions.md"), "\nEdited later: zeppelin\n");
  const [restored, task, , found, added, doctor] = await box.batch(
    [
      ["checkpoint", "restore", expected.checkpoint, "--all"],
      ["tasks", "show", "undone"],
      ["knowledge", "set", "conventions", "Added later"],
      ["context", "search", "zeppelin"],
      ["tasks", "add", "later", "A later task", "schema"],
      ["doctor"],
    ],
    { env, agent: "agent-a" },
  );
  expect(restored.error).toBeUndefined();
  expect([box.read("app.txt"), task.status]).toEqual(["works\n", "open"]);
  expect([found.items[0].id, added.ready, doctor.healthy]).toEqual(["conventions", true, true]);
});

it.skipIf(onPostgres).each(FORMATS)("imports what the release of format %d exported", async (format) => {
  const expected = execFileSync("tar", ["-xzOf", archiveOf(format), "expected.json"], { encoding: "utf8" });
  const { exported }: Expectations = JSON.parse(expected);
  const box = new Sandbox();
  const lines = [{ yardmaster: "export", version: 1 }, ...exported].map((line) => JSON.stringify(line));
  await box.json(["import", box.write("export.jsonl", `${lines.join("\n")}\n`)]);
  const { stdout } = await box.run(["export"]);
  expect(stdout.trimEnd().split("\n")).toHaveLength(lines.length);
});
