import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

const SECRET = `ghp_${"Zq7Xk2Lm9".repeat(4)}`;
const modeOf = (path: string) => (statSync(path).mode & 0o777).toString(8);

/** Keeps the store open, so that its log stays on disk. */
async function holdOpen(box: Sandbox) {
  const holder = box.start(["batch"]);
  holder.stdin.write('["tasks","add","t1","First"]\n');
  await once(holder.stdout, "data");
}

describe.skipIf(process.platform === "win32")("the memory folder", () => {
  it("is private to its owner, also where it was made for all to read", async () => {
    const box = new Sandbox();
    box.repository();
    mkdirSync(box.path(".ai-memory"));
    chmodSync(box.path(".ai-memory"), 0o755);
    await holdOpen(box);

    const modes = ["", "yardmaster.db", "yardmaster.db-wal", "yardmaster.db-shm"].map((name) =>
      modeOf(box.path(".ai-memory", name)),
    );
    expect(modes).toEqual(["700", "600", "600", "600"]);
    expect(box.git(["status", "--porcelain", "--untracked-files=all"])).toBe("?? .ai-memory/.gitignore");
  });

  it("keeps its mode where it is the workspace, and only the store is private", async () => {
    const box = new Sandbox();
    chmodSync(box.project, 0o755);
    await box.json(["tasks", "add", "First"], { env: { YD_MEMORY: "." } });
    expect([box.project, box.path("yardmaster.db")].map(modeOf)).toEqual(["755", "600"]);
  });
});

it("stores a secret in no file, whichever way it is given", async () => {
  const box = new Sandbox();
  box.repository();
  box.git(["remote", "add", "origin", `https://user:${SECRET}@example.com/api.git`]);
  await holdOpen(box);
  const plan = box.write("../plan.yaml", `tasks:\n  - { id: planned, title: ${SECRET}, body: ${SECRET} }\n`);
  const beads = box.write(
    "../issues.jsonl",
    JSON.stringify({ id: "bd-1", title: SECRET, description: SECRET, status: "open" }),
  );

  const inText = [
    ["tasks", "add", "t2", SECRET, "--body", SECRET],
    ["tasks", "edit", "t1", "--title", SECRET],
    ["tasks", "note", "t1", SECRET],
    ["tasks", "done", "t1", "--result", SECRET],
    ["tasks", "fail", "t2", SECRET],
    ["tasks", "apply", plan],
    ["tasks", "cancel", "planned", SECRET],
    ["import", beads],
    ["decision", "log", "auth", SECRET, SECRET, "--alternative", SECRET],
  ];
  const inNames = [
    ["tasks", "add", SECRET, "Title"],
    ...["--after", "--label", "--files", "--agent", "--project"].map((flag) => [
      "tasks",
      "add",
      "Title",
      flag,
      SECRET,
    ]),
    ["tasks", "dep", "add", "bd-1", SECRET],
    ["tasks", "claim", "bd-1", SECRET],
    ["tasks", "assign", "bd-1", SECRET],
    ["decision", "log", SECRET, "Yes", "Because"],
    ["decision", "log", "auth", "Yes", "Because", "--tag", SECRET],
    ["checkpoint", "save", SECRET],
  ];
  expect((await box.batch(inText)).map(({ redacted }) => redacted)).toEqual([2, 1, 1, 1, 1, 2, 1, 2, 3]);
  expect((await box.batch(inNames)).map(({ error }) => error?.code)).toEqual(
    inNames.map(() => "SECRET_IN_NAME"),
  );
  expect((await box.run(["tasks", "add", SECRET])).stderr).toBe("Redacted 1 secret before storing.\n");

  const files = readdirSync(box.home, { recursive: true, encoding: "utf8" })
    .map((path) => join(box.home, path))
    .filter((path) => statSync(path).isFile());
  const holding = (text: string) =>
    files.filter((path) => readFileSync(path, "latin1").toLowerCase().includes(text.toLowerCase()));
  expect(holding("[REDACTED:github-token]")).not.toEqual([]);
  expect(holding(SECRET)).toEqual([]);
});
