import { dirname } from "node:path";
import { YardmasterError } from "../../errors.js";
import { type BytePath, onDisk, toText } from "./byte-path.js";
import { modeOf, readContent } from "./disk-file.js";
import { FILES, type Manifest, manifestBlobs, toGitMode } from "./manifest.js";
import type { ObjectStore } from "./object-store.js";
import { mergeSmallPacks, sweepLeftovers, syncFolder } from "./packs.js";
import { scanWorkspace } from "./scan.js";
import { fileClock, fingerprint, readStatCache, type StatCache, writeStatCache } from "./stat-cache.js";
import type { Snapshot, SnapshotsOptions } from "./types.js";
import { type TreeEdit, writeTree } from "./write-tree.js";

export async function capture(options: SnapshotsOptions, store: ObjectStore): Promise<Snapshot> {
  if (store.create()) {
    for (const folder of [
      dirname(store.packFolder),
      store.folder,
      dirname(store.folder),
      options.memoryFolder,
    ]) {
      syncFolder(folder);
    }
  }
  const cache = readStatCache(store, options.workspaceId);
  try {
    return await captureSince(cache, options, store);
  } catch (error) {
    // The cache may name a tree that has gone from the store; that must not block every later save.
    if (!cache || !(error instanceof YardmasterError)) throw error;
    return captureSince(undefined, options, store);
  }
}

/** Reads only the files that changed since the last capture, and edits that capture's tree. */
async function captureSince(
  last: StatCache | undefined,
  options: SnapshotsOptions,
  store: ObjectStore,
): Promise<Snapshot> {
  sweepLeftovers(store);
  await mergeSmallPacks(store);

  const startedAt = fileClock(store);
  const fingerprints = new Map<BytePath, number>();
  const changed = new Map<BytePath, number>();
  const { manifest, head } = await scanWorkspace(options, store, (path, stats) => {
    const current = fingerprint(stats, startedAt);
    fingerprints.set(path, current);
    if (current !== last?.fingerprints.get(path)) changed.set(path, modeOf(stats));
  });

  function* edits(): Generator<TreeEdit> {
    for (const path of last?.fingerprints.keys() ?? []) {
      if (!fingerprints.has(path)) yield { path: FILES + path };
    }
    for (const [path, mode] of changed) {
      const content = readContent(onDisk(options.workspace, path), mode);
      if (typeof content !== "string") {
        yield { path: FILES + path, gitMode: toGitMode(mode), content };
        continue;
      }
      fingerprints.delete(path);
      manifest.modes.delete(path);
      if (content !== "gone") manifest.leftOut.set(path, content);
      yield { path: FILES + path };
    }
    for (const [path, content] of manifestBlobs(manifest)) yield { path, gitMode: "100644", content };
  }

  const tree = await writeTree(store, last?.tree, edits());
  syncFolder(store.packFolder);
  if (tree !== last?.tree || changed.size > 0)
    writeStatCache(store, options.workspaceId, { tree, fingerprints });
  return { tree, fileCount: fingerprints.size, skipped: skippedIn(manifest), head };
}

function skippedIn({ leftOut }: Manifest): Snapshot["skipped"] {
  return [...leftOut]
    .flatMap(([path, reason]) =>
      reason === "ignored" || reason === "litter" ? [] : { path: toText(path), reason },
    )
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
