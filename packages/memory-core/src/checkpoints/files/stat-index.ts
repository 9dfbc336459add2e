import { type BigIntStats, existsSync, lstatSync } from "node:fs";
import { runGit } from "../../git/run-git.js";
import { type BytePath, onDisk } from "./byte-path.js";
import { LINK_MODE } from "./disk-file.js";
import { toGitMode } from "./manifest.js";
import type { ObjectStore } from "./object-store.js";
import { FINE_TICK_MS, fingerprint, indexFileOf } from "./stat-cache.js";
import type { SnapshotsOptions } from "./types.js";

// Git checks timestamps several times faster than Node does. So a large workspace gets a file in
// git's index format that holds only timestamps, and a capture looks at just the files that git
// finds touched. The index is not kept current: it is rebuilt when many files have drifted from it.

const DRIFT_WORTH_A_REBUILD = 1000;
const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
const ENTRY_HEAD_SIZE = 62;
const SECOND = 1_000_000_000n;

/** The indexed files that may have changed. Undefined if git cannot vouch for the rest. */
export async function touchedSinceIndexed(
  { workspace, workspaceId, env }: SnapshotsOptions,
  store: ObjectStore,
): Promise<Set<BytePath> | undefined> {
  const indexFile = indexFileOf(store, workspaceId);
  if (!existsSync(indexFile)) return undefined;
  const { stdout, stderr } = await runGit(
    [`--git-dir=${store.folder}`, `--work-tree=${workspace}`, "diff-files", "--name-only", "-z"],
    { cwd: workspace, env, indexFile },
  );
  // A file that git could not look at gets only a warning.
  return stderr === "" ? new Set(stdout.toString("latin1").split("\0")) : undefined;
}

/** Git may compare whole seconds only, so it can watch a file once the second of its last change is over. */
export function isIndexable(ctimeMs: number, startedAt: number): boolean {
  return Math.floor(ctimeMs / 1000) < Math.floor((startedAt - FINE_TICK_MS) / 1000);
}

/** On Windows, git's change time is the time of creation, which misses edits. */
export function isWorthRebuilding(indexableButNotIndexed: number): boolean {
  return indexableButNotIndexed > DRIFT_WORTH_A_REBUILD && process.platform !== "win32";
}

/** An index (format version 2) of the files that still are as captured, and the paths of the rest. */
export function buildIndex(
  workspace: string,
  fingerprints: Map<BytePath, number>,
  startedAt: number,
): { index: Buffer; unindexed: Set<BytePath> } {
  const entries: Buffer[] = [];
  const unindexed = new Set<BytePath>();
  for (const path of [...fingerprints.keys()].sort()) {
    const stats = statsIfAsCaptured(onDisk(workspace, path), fingerprints.get(path), startedAt);
    if (stats) entries.push(encodeEntry(path, stats));
    else unindexed.add(path);
  }
  const header = Buffer.from("DIRC\0\0\0\x02\0\0\0\0");
  header.writeUInt32BE(entries.length, 8);
  const body = Buffer.concat([header, ...entries]);
  const checksum = process.getBuiltinModule("node:crypto").createHash("sha1").update(body).digest();
  return { index: Buffer.concat([body, checksum]), unindexed };
}

function statsIfAsCaptured(
  path: string | Buffer,
  captured: number | undefined,
  startedAt: number,
): BigIntStats | undefined {
  try {
    // The index needs nanoseconds; checking afterwards shows that they belong to the captured file.
    const exact = lstatSync(path, { bigint: true });
    const stats = lstatSync(path);
    return isIndexable(stats.ctimeMs, startedAt) && fingerprint(stats, startedAt) === captured
      ? exact
      : undefined;
  } catch {
    return undefined;
  }
}

function encodeEntry(path: BytePath, stats: BigIntStats): Buffer {
  const { ctimeNs, mtimeNs, dev, ino, uid, gid, size } = stats;
  const mode = BigInt(`0o${toGitMode(stats.isSymbolicLink() ? LINK_MODE : Number(stats.mode))}`);
  const times = [ctimeNs / SECOND, ctimeNs % SECOND, mtimeNs / SECOND, mtimeNs % SECOND];
  // The name ends with one to eight zero bytes, up to a multiple of eight.
  const entry = Buffer.alloc((ENTRY_HEAD_SIZE + path.length + 8) & ~7);
  let at = 0;
  for (const field of [...times, dev, ino, mode, uid, gid, size]) {
    at = entry.writeUInt32BE(Number(BigInt.asUintN(32, field)), at);
  }
  // Git distrusts an empty file's entry unless it names the empty blob; other entries' ids go unused.
  at += entry.write(EMPTY_BLOB, at, "hex");
  at = entry.writeUInt16BE(Math.min(path.length, 0xfff), at);
  entry.write(path, at, "latin1");
  return entry;
}
