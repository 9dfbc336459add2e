import { YardmasterError } from "../../errors.js";
import type { BytePath } from "./byte-path.js";
import { ChangeFinder } from "./change-finder.js";
import type { ObjectStore } from "./object-store.js";
import { Repository } from "./repository.js";
import { readStatCache } from "./stat-cache.js";
import { touchedSinceIndexed } from "./stat-index.js";
import type { Head, SnapshotsOptions } from "./types.js";
import { Walk } from "./walk.js";

export interface Scan {
  found: ChangeFinder;
  manifest: Walk["manifest"];
  head: Head | null;
}

/** Finds every file that belongs in a snapshot, and which of them have changed. */
export async function scanWorkspace(
  options: SnapshotsOptions,
  store: ObjectStore,
  startedAt: number,
): Promise<Scan> {
  const repository = await Repository.around(options.workspace, options.env);
  const prepare = async (): Promise<{ found: ChangeFinder; walk: Walk }> => {
    const found = new ChangeFinder(readStatCache(store, options.workspaceId), startedAt);
    const walk = new Walk(options, found);
    walk.lookAhead();
    return { found, walk };
  };
  // Git's two processes start first, and run while this one prepares.
  const [touched, ignored, head, { found, walk }] = await Promise.all([
    touchedSinceIndexed(options, store),
    repository?.ignored() ?? ignoredWithoutRepository(options, store),
    repository?.head(),
    prepare(),
  ]);
  if (touched) found.trustIndexExcept(touched);
  await walk.run(repository, ignored ?? (await ignoredWithoutRepository(options, store)));
  return { found, manifest: walk.manifest, head: head ?? null };
}

/** The object store stands in as a repository that tracks nothing. */
async function ignoredWithoutRepository(
  { workspace, env }: SnapshotsOptions,
  store: ObjectStore,
): Promise<BytePath[]> {
  const ignored = await new Repository({ top: workspace, gitDir: store.folder }, env).ignored();
  if (ignored) return ignored;
  throw new YardmasterError(
    "GIT_FAILED",
    `git cannot read the ignore rules for ${workspace}.`,
    "Run `git config --list` to check git's configuration.",
  );
}
