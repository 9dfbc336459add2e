import assert from "node:assert/strict";
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { builtCommand } from "../../support/built.js";
import { type Bench, execute, git, type Suite, type Yard, yd } from "../bench.js";
import { median, timed } from "../measure.js";
import { milliseconds, table, thousands, times } from "../report.js";
import { SourceTree } from "../source-tree.js";

const CHANGED_FILES = 10;
const WARM_UP_ROUNDS = 2;
const TIME = "/usr/bin/time";

type Run = (yard: Yard, program: string, words: string[]) => string;

const plainly: Run = (yard, program, words) => execute(yard, program, words).stdout;

/** A way to keep checkpoints, with a copy of the tree to itself. */
interface Keeper {
  yard: Yard;
  tree: SourceTree;
  /** The git repository that holds the checkpoints. */
  store(): string;
  save(run: Run): void;
  /** Saves the present state, and goes back to the checkpoint before it. */
  restore(run: Run): void;
}

export const checkpoints: Suite = {
  name: "checkpoints",
  async run(bench) {
    const columns = [];
    for (const size of bench.options.sizes ?? [200, 20_000])
      for (const inGit of [true, false]) columns.push(await compare(bench, size, inGit));
    table(
      `Checkpoints beside a plain shadow repository (${CHANGED_FILES} files changed each round; ours / plain)`,
      ["", ...columns.map(({ heading }) => heading)],
      Object.keys(columns[0]?.rows ?? {}).map((row) => [row, ...columns.map(({ rows }) => rows[row] ?? "")]),
    );
  },
};

async function compare(
  bench: Bench,
  size: number,
  inGit: boolean,
): Promise<{ heading: string; rows: Record<string, string> }> {
  const ours = yardmaster(await project(bench, size, inGit));
  const plain = shadowRepository(await project(bench, size, false));
  const startUp = (): unknown => execute(ours.yard, process.execPath, [builtCommand("agent-tasks"), "next"]);
  yd(ours.yard, ["tasks", "add", "first", "Something for next to print"]);
  // Neither trusts the timestamps of files that were written a moment ago.
  await sleep(2_000);
  const firstSaves = [await timed(() => ours.save(plainly)), await timed(() => plain.save(plainly))];

  const rounds: number[][] = [];
  for (let count = 0; count < WARM_UP_ROUNDS + bench.options.rounds; count++)
    rounds.push([await timed(startUp), ...(await round(ours, plainly)), ...(await round(plain, plainly))]);
  const [startUpMs = 0, save = 0, restore = 0, plainSave = 0, plainRestore = 0] = [0, 1, 2, 3, 4].map((job) =>
    median(rounds.slice(WARM_UP_ROUNDS).map((row) => row[job] ?? 0)),
  );

  const [disk, looseDisk] = [mebibytesOnDisk(ours.store()), mebibytesOnDisk(plain.store())];
  const peaks = [await peakMemory(ours), await peakMemory(plain)];
  git(plain.yard, `--git-dir=${plain.store()}`, "gc", "--quiet");
  const mebibytes = (value: number): string => `${value.toFixed(1)} MiB`;
  return {
    heading: `${thousands(size)} files, ${mebibytes(ours.tree.bytes / 2 ** 20)}, ${inGit ? "in git" : "no git"}`,
    rows: {
      "Our start-up": milliseconds(startUpMs),
      "First save, less start-up": versus((firstSaves[0] ?? 0) - startUpMs, firstSaves[1] ?? 0, milliseconds),
      "Save, less start-up": versus(save - startUpMs, plainSave, milliseconds),
      "Restore, less start-up": versus(restore - startUpMs, plainRestore, milliseconds),
      Disk: versus(disk, looseDisk, mebibytes),
      "Disk, once plain has run `git gc`": versus(disk, mebibytesOnDisk(plain.store()), mebibytes),
      "Largest process": peaks.join(" / "),
    },
  };
}

function versus(ours: number, plain: number, spell: (value: number) => string): string {
  return `${spell(ours)} / ${spell(plain)} (${times(ours / plain)})`;
}

async function project(bench: Bench, size: number, inGit: boolean): Promise<Pick<Keeper, "yard" | "tree">> {
  const yard = bench.yard();
  const tree = new SourceTree(yard.cwd, size);
  if (inGit) {
    git(yard, "add", "-A");
    git(yard, "-c", "gc.auto=0", "commit", "--quiet", "-m", "Add the files");
  } else await rm(join(yard.cwd, ".git"), { recursive: true });
  return { yard, tree };
}

function yardmaster({ yard, tree }: Pick<Keeper, "yard" | "tree">): Keeper {
  const command = builtCommand("agent-checkpoint");
  const store = (): string => {
    const projects = join(yard.env.HOME ?? "", ".claude/memory/projects");
    const entries = readdirSync(projects, { recursive: true, encoding: "utf8" });
    return join(projects, entries.find((entry) => entry.endsWith("snapshots.git")) ?? "");
  };
  return {
    yard,
    tree,
    store,
    save: (run) => run(yard, process.execPath, [command, "save"]),
    restore: (run) => run(yard, process.execPath, [command, "restore", "latest"]),
  };
}

/** It does no housekeeping while it is timed and, as is git's default, does not sync its objects. */
function shadowRepository({ yard, tree }: Pick<Keeper, "yard" | "tree">): Keeper {
  const store = join(dirname(yard.cwd), "shadow.git");
  const shadow = { ...yard, env: { ...yard.env, GIT_DIR: store, GIT_WORK_TREE: yard.cwd } };
  git(shadow, "init", "--template=");
  const settings = { "user.name": "bench", "user.email": "bench@example.com", "maintenance.auto": "false" };
  for (const setting of Object.entries(settings)) git(shadow, "config", ...setting);
  const save = (run: Run): void => {
    run(shadow, "git", ["add", "-A"]);
    run(shadow, "git", ["commit", "--quiet", "-m", "Checkpoint"]);
  };
  return {
    yard,
    tree,
    store: () => store,
    save,
    restore(run) {
      save(run);
      run(shadow, "git", ["reset", "--quiet", "--hard", "HEAD^"]);
    },
  };
}

/** Edits and saves, then edits and restores. Returns the two times. */
async function round(keeper: Keeper, run: Run): Promise<[save: number, restore: number]> {
  const edited = [...keeper.tree.edit(CHANGED_FILES).keys()];
  const saved = new Map(edited.map((file) => [file, contentOf(file)]));
  const saveMs = await timed(() => keeper.save(run));
  assertStored(keeper, blobIds(keeper, edited));

  const before = keeper.tree.edit(CHANGED_FILES);
  const discarded = blobIds(keeper, [...before.keys()]);
  const restoreMs = await timed(() => keeper.restore(run));
  assertStored(keeper, discarded);
  for (const [file, content] of [...saved, ...before]) assert.equal(contentOf(file), content);
  return [saveMs, restoreMs];
}

function contentOf(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

function blobIds({ yard }: Keeper, files: string[]): string[] {
  return git(yard, "hash-object", ...files)
    .trim()
    .split("\n");
}

/** Git fails on an object that it does not have. */
function assertStored({ yard, store }: Keeper, ids: string[]): void {
  git(yard, `--git-dir=${store()}`, "rev-list", "--objects", ...ids);
}

/** The most that any one process held during a save and a restore, git's included. */
async function peakMemory(keeper: Keeper): Promise<string> {
  if (process.platform !== "linux" || !existsSync(TIME)) return "needs GNU time";
  let peakKiB = 0;
  const weighed: Run = (yard, program, words) => {
    const { stdout, stderr } = execute(yard, TIME, ["--format=%M", program, ...words]);
    peakKiB = Math.max(peakKiB, Number(stderr.trim().split("\n").at(-1)));
    return stdout;
  };
  await round(keeper, weighed);
  return `${Math.round(peakKiB / 1024)} MiB`;
}

function mebibytesOnDisk(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return entries.reduce((bytes, entry) => bytes + lstatSync(join(folder, entry)).blocks * 512, 0) / 2 ** 20;
}
