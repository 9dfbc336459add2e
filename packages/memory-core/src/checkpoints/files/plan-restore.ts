import { readdirSync, type Stats } from "node:fs";
import { YardmasterError } from "../../errors.js";
import { type BytePath, childOf, foldersAbove, isWithin, onDisk, toText } from "./byte-path.js";
import { type Comparison, compare, type FileVersion, listFiles } from "./compare.js";
import { readManifests, whyLeftOut } from "./manifest.js";
import type { ObjectStore } from "./object-store.js";
import { offLimitsIn } from "./off-limits.js";
import { isAsSaved, occupantOf } from "./restore-guards.js";
import { Selection } from "./selection.js";
import type { KeepReason, RestoreOutcome, RestoreRequest, Snapshot, SnapshotsOptions } from "./types.js";

export interface Removal {
  path: BytePath;
  before: FileVersion;
}

export interface Write {
  path: BytePath;
  before: FileVersion | undefined;
  after: FileVersion;
}

export interface RestoreSteps {
  litter: BytePath[];
  removals: Removal[];
  /** Removed only if empty; innermost first. */
  oldFolders: BytePath[];
  newFolders: BytePath[];
  writes: Write[];
  folderModes: Map<BytePath, number>;
}

export interface RestorePlan extends RestoreOutcome {
  /** For `applyRestore` only. */
  steps: RestoreSteps;
}

/** No capture makes these, but a store can arrive with a clone. On Windows, GIT~1 is another name for .git. */
const LEAVES_WORKSPACE =
  process.platform === "win32" ? /(^|\/)(\.\.?|\.git|git~\d|)(\/|$)|[\\:]/i : /(^|\/)(\.\.?|\.git|)(\/|$)/i;

export async function planRestore(
  options: SnapshotsOptions,
  store: ObjectStore,
  request: RestoreRequest,
): Promise<RestorePlan> {
  const { workspace } = options;
  const selection = new Selection(request.paths);
  const comparison = await compare(store, request.present, request.target, selection);
  await requireMatches(store, request.present, selection, comparison);
  const { before: present, after: target } = comparison;
  const firstAttempt = request.interrupted && (await readManifests(store, [request.interrupted]))[0];

  const offLimits = offLimitsIn(options);
  const isOurs = (path: BytePath): boolean =>
    !LEAVES_WORKSPACE.test(path) && ![...foldersAbove(path), path].some(offLimits);
  const whySpared = (path: BytePath, inTarget: boolean): KeepReason | undefined => {
    if (request.leaveAlone?.(toText(path))) return "reserved";
    if (whyLeftOut(present, path) === "other-worktree") return "other-worktree";
    return (
      (inTarget ? undefined : whyLeftOut(target, path)) ?? (firstAttempt && whyLeftOut(firstAttempt, path))
    );
  };

  const kept: RestoreOutcome["kept"] = [];
  const removals: Removal[] = [];
  const wanted: Write[] = [];
  for (const { path, before, after } of comparison.differences.filter(({ path }) => isOurs(path))) {
    const reason =
      whySpared(path, after !== undefined) ??
      (before && !isAsSaved(workspace, path, before) ? "changed-since-save" : undefined);
    if (reason) kept.push({ path: toText(path), reason });
    else if (after) wanted.push({ path, before, after });
    else if (before) removals.push({ path, before });
  }

  const foldersOnlyIn = (one: typeof present, other: typeof present): BytePath[] =>
    [...one.folders.keys()]
      .filter((path) => !other.folders.has(path) && selection.includes(path) && isOurs(path))
      .filter((path) => !whySpared(path, one === target))
      .sort();
  const emptied = removals
    .flatMap(({ path }) => foldersAbove(path))
    .filter((path) => !target.folders.has(path));
  const oldFolders = [...new Set([...foldersOnlyIn(present, target), ...emptied])].sort().reverse();
  const litter = [...present.leftOut].flatMap(([path, reason]) => (reason === "litter" ? [path] : []));

  const isFree = freedBy(workspace, [...removals.map(({ path }) => path), ...oldFolders, ...litter]);
  const writes = wanted.filter(({ path, before }) => {
    if (before || isFree(path)) return true;
    kept.push({ path: toText(path), reason: whyLeftOut(present, path) ?? "in-the-way" });
    return false;
  });

  const newFolders = foldersOnlyIn(target, present);
  return {
    write: writes.map(({ path }) => toText(path)),
    remove: removals.map(({ path }) => toText(path)),
    kept: kept.sort((a, b) => (a.path < b.path ? -1 : 1)),
    steps: { litter, removals, oldFolders, newFolders, writes, folderModes: target.folders },
  };
}

/** Foresees whether a path will be free for a new file once the given entries have been removed. */
function freedBy(workspace: string, removed: BytePath[]): (path: BytePath) => boolean {
  // By inode, because on many disks README and readme are one file.
  const leaving = new Set(
    removed
      .map((path) => occupantOf(workspace, path))
      .flatMap((it) => (it.kind === "entry" ? it.stats.ino : [])),
  );
  const willGo = (path: BytePath, stats: Stats): boolean =>
    leaving.has(stats.ino) &&
    (!stats.isDirectory() ||
      readdirSync(onDisk(workspace, path), "latin1").every((name) => isFree(childOf(path, name))));
  const isFree = (path: BytePath): boolean => {
    const occupant = occupantOf(workspace, path);
    if (occupant.kind === "entry") return willGo(path, occupant.stats);
    if (occupant.kind === "behind") return willGo(occupant.path, occupant.stats);
    return occupant.kind === "none";
  };
  return isFree;
}

async function requireMatches(
  store: ObjectStore,
  present: Snapshot,
  selection: Selection,
  { before, after, differences }: Comparison,
): Promise<void> {
  const unmatched = selection.roots.filter(
    (root) =>
      root !== "" &&
      !before.folders.has(root) &&
      !after.folders.has(root) &&
      !differences.some(({ path }) => isWithin(path, root)),
  );
  if (unmatched.length === 0) return;
  const unchanged = await listFiles(store, present, new Selection(unmatched.map(toText)));
  const missing = unmatched.find((root) => !unchanged.has(root));
  if (missing === undefined) return;
  const reason = whyLeftOut(after, missing);
  throw new YardmasterError(
    "NOT_FOUND",
    `The checkpoint holds nothing at ${JSON.stringify(toText(missing))}${reason ? ` (left out: ${reason})` : ""}.`,
    "Check the spelling; `agent-checkpoint diff ID` lists the files that differ.",
  );
}
