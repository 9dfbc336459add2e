import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { REPOSITORY } from "../support/built.js";
import { boardOf } from "../support/running-board.js";
import { onPostgres, outcomeOf, Sandbox } from "../support/sandbox.js";

const manifest = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));

let tarball: Buffer | undefined;

function pack(box: Sandbox) {
  const words = ["pack", "--config.ignore-scripts=true", "--out", box.path("packed.tgz")];
  execFileSync(join(REPOSITORY, "node_modules/.bin/pnpm"), words, { cwd: REPOSITORY, env: box.env });
  return readFileSync(box.path("packed.tgz"));
}

/** Lays the tarball out as npm would with scripts off, beside nothing but its declared dependencies. */
function install(box: Sandbox) {
  const folder = box.path("node_modules/yardmaster");
  mkdirSync(folder, { recursive: true });
  tarball ??= pack(box);
  execFileSync("tar", ["-xzf", "-", "--strip-components=1", "-C", folder], { input: tarball });
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(box.path("node_modules", name, ".."), { recursive: true });
    symlinkSync(join(REPOSITORY, "node_modules", name), box.path("node_modules", name));
  }
  const node = (...words: string[]) => outcomeOf(box.spawn(process.execPath, words));
  return { folder, node, cache: join(folder, "apps/cli/dist/cache"), yd: join(folder, manifest.bin.yd) };
}

it("runs every command, and the typed library, from the tarball", async () => {
  const box = new Sandbox();
  const { folder, node, cache, yd } = install(box);
  expect(existsSync(cache)).toBe(false);
  for (const file of Object.values<string>(manifest.bin)) {
    expect((await node(join(folder, file), "--version")).stdout).toBe(`yardmaster ${manifest.version}\n`);
  }
  await node(yd, "tasks", "add", "docs", "Write the docs");

  const program = `import { openMemory } from "yardmaster";
    const memory = await openMemory({ agent: "agent-a" });
    const task = await memory.tasks.claim();
    await memory.tasks.done(task.id, { token: task.token });
    await memory.export("export.jsonl");
    await memory.tasks.apply("plan.yaml");
    await memory.doctor({ launcher: ["node", "yd.cjs"] });
    await memory.search("docs");
    await memory.close();`;
  box.write("plan.yaml", "tasks:\n  - id: more\n    title: More docs\n");
  expect(await node(box.write("program.mjs", program))).toMatchObject({ status: 0, stderr: "" });
  expect((await node(yd, "tasks", "show", "docs", "--json")).json).toMatchObject({
    status: "done",
    assignee: "agent-a",
  });

  box.write("typed.mts", `${program}\n// @ts-expect-error a task has no such field\ntask.colour;`);
  const check = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.mts"];
  expect(await outcomeOf(box.spawn(join(REPOSITORY, "node_modules/.bin/tsc"), check))).toMatchObject({
    stdout: "",
    status: 0,
  });
});

it("serves the board's page from the tarball, which credits the page's libraries", async () => {
  const box = new Sandbox();
  const { folder, yd } = install(box);
  const { address } = await boardOf(box.spawn(process.execPath, [yd, "board"]));
  for (const path of ["/page.js", "/page.css"]) expect((await fetch(address(path))).status).toBe(200);
  const notices = readFileSync(join(folder, "apps/cli/dist/THIRD-PARTY-LICENSES.txt"), "utf8");
  expect(notices).toMatch(/^preact /m);
  expect(notices).toMatch(/^@dagrejs\/dagre /m);
});

it("replaces a code cache that V8 refuses, and keeps it at home where the install takes none", async () => {
  const box = new Sandbox();
  const { node, cache, yd } = install(box);
  await node(yd, "tasks", "next");
  const file = join(cache, readdirSync(cache)[0] ?? "");
  // It holds every chunk that the verb loaded, and so shows that no other command was among them.
  expect(readFileSync(file, "latin1").match(/static summary ?=/g)).toHaveLength(1);
  const cacheAfter = async (...flags: string[]) => {
    expect((await node(...flags, yd, "tasks", "next")).status).toBe(0);
    return statSync(file).ino;
  };
  const compiled = await cacheAfter();
  expect(await cacheAfter()).toBe(compiled);
  // V8 refuses code that was compiled under other flags, as it does another version's.
  expect(await cacheAfter("--no-opt")).not.toBe(compiled);

  truncateSync(file, 5000);
  await cacheAfter();
  expect(statSync(file).size).toBeGreaterThan(100_000);

  // A file in the folder's place stops root too, which permissions would not.
  rmSync(cache, { recursive: true });
  writeFileSync(cache, "");
  expect((await node(yd, "tasks", "next")).status).toBe(0);
  expect(readdirSync(join(box.home, ".cache/yardmaster"))).toEqual([
    expect.stringContaining(process.version),
  ]);
});

it.skipIf(onPostgres)("loads none of Node's heavy modules for an everyday command", async () => {
  const box = new Sandbox();
  const { node, yd } = install(box);
  const report = box.write(
    "report.cjs",
    'process.on("exit", () => require("fs").writeSync(2, process.moduleLoadList.join("\\n")));',
  );
  await node(yd, "tasks", "add", "docs", "Write the docs");
  for (const words of [
    ["share", "send", "all", "Hello"],
    ["decision", "log", "docs", "Write them", "Users ask"],
    ["tasks", "add", "More docs"],
    ["tasks", "next"],
    ["tasks", "claim"],
    ["tasks", "done", "docs"],
  ]) {
    const { status, stderr } = await node("--require", report, yd, ...words);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^NativeModule fs$/m);
    expect(stderr).not.toMatch(/^NativeModule (child_process|crypto|net|readline|stream|tty|fs\/promises)$/m);
  }
});
