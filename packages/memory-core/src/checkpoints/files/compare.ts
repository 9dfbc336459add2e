import { type BytePath, toText } from "./byte-path.js";
import { LINK_MODE } from "./disk-file.js";
import { FILES, fromGitMode, type Manifest, readManifests, whyLeftOut } from "./manifest.js";
import { fullMode, GROUP_WRITES } from "./modes.js";
import type { ObjectStore } from "./object-store.js";
import type { Selection } from "./selection.js";
import type { FileChange, Snapshot } from "./types.js";

export interface FileVersion {
  blob: string;
  mode: number;
}

export interface Difference {
  path: BytePath;
  before: FileVersion | undefined;
  after: FileVersion | undefined;
}

export interface Comparison {
  before: Manifest;
  after: Manifest;
  /** In order of path. */
  differences: Difference[];
}

const DIFF = ["--literal-pathspecs", "diff-tree", "-r", "--no-renames", `--relative=${FILES}`];

export async function compare(
  store: ObjectStore,
  from: Snapshot,
  to: Snapshot,
  selection: Selection,
): Promise<Comparison> {
  const [[before, after], differences] = await readBoth(store, from, to, selection);

  // Git sees no change between, say, 644 and 600.
  const seen = new Set(differences.map(({ path }) => path));
  const mayBeChmodded = [...before.modes.keys(), ...after.modes.keys()].some(
    (path) =>
      before.modes.get(path) !== after.modes.get(path) &&
      (path === GROUP_WRITES || (!seen.has(path) && selection.includes(path))),
  );
  if (mayBeChmodded) {
    for (const [path, version] of await listFiles(store, to, selection)) {
      if (!seen.has(path) && fullMode(before, path, version.mode) !== fullMode(after, path, version.mode))
        differences.push({ path, before: version, after: version });
    }
  }

  return {
    before,
    after,
    differences: differences
      .map(({ path, ...versions }) => ({
        path,
        before: withFullMode(before, path, versions.before),
        after: withFullMode(after, path, versions.after),
      }))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
  };
}

export function changesIn(comparison: Comparison): FileChange[] {
  return comparison.differences
    .filter((difference) => isComparable(difference, comparison))
    .map(({ path, before, after }) => ({
      path: toText(path),
      change: before && after ? "modified" : after ? "added" : "deleted",
    }));
}

export async function patchBetween(
  store: ObjectStore,
  from: Snapshot,
  to: Snapshot,
  selection: Selection,
): Promise<string> {
  const options = ["--patch", "--no-ext-diff", "--no-textconv"];
  const [[before, after], differences] = await readBoth(store, from, to, selection);
  const patch = await store.git([
    "-c",
    "core.quotePath=false",
    ...DIFF,
    ...options,
    from.tree,
    to.tree,
    ...selection.pathspec,
  ]);
  // Sections come in the order of the differences. A file that became a link has two.
  const sections = patch.toString().split(/(?<=\n)(?=diff --git )/);
  let next = 0;
  return differences
    .flatMap((difference) => {
      const own = sections.slice(next, next + (changesType(difference) ? 2 : 1));
      next += own.length;
      return isComparable(difference, { before, after }) ? own : [];
    })
    .join("");
}

export async function listFiles(
  store: ObjectStore,
  snapshot: Snapshot,
  selection: Selection,
): Promise<Map<BytePath, FileVersion>> {
  const output = await store.git([
    "--literal-pathspecs",
    "ls-tree",
    "-rz",
    snapshot.tree,
    ...selection.pathspec,
  ]);
  const files = new Map<BytePath, FileVersion>();
  for (const [, mode = "", blob = "", path = ""] of output
    .toString("latin1")
    .matchAll(/(\d+) blob (\w+)\t([^\0]+)/g)) {
    files.set(path.slice(FILES.length), { blob, mode: fromGitMode(mode) });
  }
  return files;
}

/** Reads the manifests and the trees at once. Lost objects fail both, and the manifests' error explains it better. */
async function readBoth(
  store: ObjectStore,
  from: Snapshot,
  to: Snapshot,
  selection: Selection,
): Promise<[manifests: readonly [Manifest, Manifest], differences: Difference[]]> {
  const manifests = readManifests(store, [from, to]);
  const differences = diffTrees(store, from, to, selection);
  await Promise.allSettled([manifests, differences]);
  return [await manifests, await differences];
}

async function diffTrees(
  store: ObjectStore,
  from: Snapshot,
  to: Snapshot,
  selection: Selection,
): Promise<Difference[]> {
  const output = await store.git([...DIFF, "-z", from.tree, to.tree, ...selection.pathspec]);
  const records = output.toString("latin1").matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)/g);
  return Array.from(records, ([, oldMode = "", newMode = "", oldBlob = "", newBlob = "", path = ""]) => ({
    path,
    before: Number(oldMode) ? { blob: oldBlob, mode: fromGitMode(oldMode) } : undefined,
    after: Number(newMode) ? { blob: newBlob, mode: fromGitMode(newMode) } : undefined,
  }));
}

function withFullMode(
  manifest: Manifest,
  path: BytePath,
  version: FileVersion | undefined,
): FileVersion | undefined {
  return version && { blob: version.blob, mode: fullMode(manifest, path, version.mode) };
}

function changesType({ before, after }: Difference): boolean {
  return !!before && !!after && (before.mode === LINK_MODE) !== (after.mode === LINK_MODE);
}

/** A file that one snapshot left out was neither added nor deleted. */
function isComparable(
  { path, before, after }: Difference,
  manifests: Omit<Comparison, "differences">,
): boolean {
  return !(!before && whyLeftOut(manifests.before, path)) && !(!after && whyLeftOut(manifests.after, path));
}
