import { chmodSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { outcomeOf, Sandbox } from "../support/sandbox.js";

const FAKE_CRONTAB = `case "$1" in
-l) cat "$HOME/table" 2>/dev/null || { echo "no crontab for test" >&2; exit 1; } ;;
-) cat > "$HOME/table" ;;
esac`;

function withCrontab(script = FAKE_CRONTAB) {
  const box = new Sandbox();
  const program = box.write("../bin/crontab", `#!/bin/sh\n${script}\n`);
  chmodSync(program, 0o755);
  box.env.PATH = `${dirname(program)}:${box.env.PATH}`;
  return { box, table: () => readFileSync(join(box.home, "table"), "latin1") };
}

it("keeps one pair of lines for each memory, and every byte of the others", async () => {
  const { box, table } = withCrontab();
  const theirs = "MAILTO=a\n\n# caf\xe9\n0 1 * * * backup\n";
  box.write("../home/table", Buffer.from(theirs, "latin1"));
  await box.json(["context", "daily", "--schedule"]);
  await box.json(["context", "daily", "--schedule", "--project", "other"]);
  await box.json(["context", "daily", "--schedule"], {
    env: { DAILY_SUMMARY_HOUR: "09", SUMMARY_TIMEOUT_MINUTES: "70" },
  });
  expect(
    table()
      .slice(theirs.length)
      .match(/^\d+ \d+/gm),
  ).toEqual(["5 23", "0 22", "10 10", "0 22"]);
  await box.batch([
    ["context", "daily", "--unschedule"],
    ["context", "daily", "--unschedule", "--project", "other"],
  ]);
  expect(table()).toBe(theirs);
});

it("writes lines that run in a folder with spaces, quotes and %", async () => {
  const { box, table } = withCrontab();
  const cwd = "it's 100% café";
  mkdirSync(box.path(cwd));
  box.repository(undefined, cwd);
  const { log, lines } = await box.json(["context", "daily", "--schedule"], { cwd });
  expect(table()).not.toMatch(/(?<!\\)%/);
  for (const line of lines) {
    const command = line.replace(/^(\S+ ){5}/, "").replaceAll("\\%", "%");
    expect((await outcomeOf(box.spawn("sh", ["-c", command], { cwd: box.home }))).status).toBe(0);
  }
  expect(readFileSync(log, "utf8")).toMatch(/## Commits\s+- \w+ Start /);
});

it("writes no table where it could not read the present one, or the hour is wrong", async () => {
  const { box, table } = withCrontab(
    '[ "$1" = -l ] && { echo "Permission denied" >&2; exit 1; }; cat > "$HOME/table"',
  );
  const words = ["context", "daily", "--schedule"];
  expect(await box.run(words)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Permission denied"),
  });
  expect((await box.run(words, { env: { DAILY_SUMMARY_HOUR: "24" } })).status).toBe(2);
  expect(table).toThrow();
});
