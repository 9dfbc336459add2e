import { dirname } from "node:path";
import { YardmasterError } from "../../errors.js";
import { onDisk, toText } from "./byte-path.js";
import type { ChangeFinder } from "./change-finder.js";
import { readContent } from "./disk-file.js";
import { FILES, manifestBlobs, toGitMode } from "./manifest.js";
import { unusualModes } from "./modes.js";
import type { ObjectStore } from "./object-store.js";
import { mergeSmallPacks, sweepLeftovers, syncFolder } from "./packs.js";
import { type Scan, scanWorkspace } from "./scan.js";
import { dropStatCache, fileClock, writeStatCache } from "./stat-cache.js";
import { buildIndex, isWorthRebuilding } from "./stat-index.js";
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
  try {
    return await captureChanges(options, store);
  } catch (error) {
    // The cache may name a tree that has gone from the store; that must not block every later save.
    if (!(error instanceof YardmasterError && dropStatCache(store, options.workspaceId))) throw error;
    return captureChanges(options, store);
  }
}

/** Reads only the files that changed since the last capture, and edits that capture's tree. */
async function captureChanges(options: SnapshotsOptions, store: ObjectStore): Promise<Snapshot> {
  const { workspace, workspaceId } = options;
  sweepLeftovers(store);
  await mergeSmallPacks(store);

  const startedAt = fileClock(store);
  const { manifest, head, found } = await scanWorkspace(options, store, startedAt);
  const { last, listings, examined } = found;
  const tree = await writeTree(store, last?.tree, treeEdits(workspace, found, manifest));
  syncFolder(store.packFolder);

  const rebuilt = isWorthRebuilding(found.indexable)
    ? buildIndex(workspace, found.fingerprints(), startedAt)
    : undefined;
  const unindexed = rebuilt?.unindexed ?? (last?.unindexed && examined);
  writeStatCache(store, workspaceId, { tree, listings, unindexed }, rebuilt?.index);
  return { tree, fileCount: found.fileCount, skipped: skippedIn(manifest), head };
}

/** A file that turns out to be unreadable is moved from those found to what was left out. */
function* treeEdits(workspace: string, found: ChangeFinder, manifest: Scan["manifest"]): Generator<TreeEdit> {
  for (const path of found.vanished()) yield { path: FILES + path };
  for (const file of found.changed) {
    const { path, mode } = file;
    const content = readContent(onDisk(workspace, path), mode);
    if (typeof content !== "string") {
      yield { path: FILES + path, gitMode: toGitMode(mode), content };
      continue;
    }
    found.forget(file);
    if (content !== "gone") manifest.leftOut.set(path, content);
    yield { path: FILES + path };
  }
  for (const [path, content] of manifestBlobs({ ...manifest, modes: unusualModes(found.listings) }))
    yield { path, gitMode: "100644", content };
}

function skippedIn({ leftOut }: Scan["manifest"]): Snapshot["skipped"] {
  return [...leftOut]
    .flatMap(([path, reason]) =>
      reason === "ignored" || reason === "litter" ? [] : { path: toText(path), reason },
    )
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
