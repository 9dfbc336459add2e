import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { BytePath } from "./byte-path.js";
import { type Listings, pack, unpack } from "./listing.js";
import type { ObjectStore } from "./object-store.js";
import { syncFolder } from "./packs.js";

/** A workspace's last capture: its tree, and what each folder held. */
export interface StatCache {
  tree: string;
  listings: Listings;
  /** The files that the stat index does not vouch for. Undefined where there is no index. */
  unindexed: Set<BytePath> | undefined;
}

const CACHE_VERSION = 2;

/** Equals nothing, itself included, so the file is read again next time. */
const UNSETTLED = Number.NaN;
export const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2_050;

const fields = new Float64Array(5);
const words = new Uint32Array(fields.buffer);

/** The time by the clock that stamps files. */
export function fileClock(store: ObjectStore): number {
  const stamp = join(store.folder, "clock");
  writeFileSync(stamp, "\n");
  return statSync(stamp).mtimeMs;
}

/**
 * Condenses what changes when a file does into 53 bits. A file written within a clock tick of the
 * capture could be written again with no visible change, so it gets no fingerprint.
 */
export function fingerprint(stats: Stats, startedAt: number): number {
  const tick = stats.ctimeMs % 10 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  if (Math.max(stats.ctimeMs, stats.mtimeMs) > startedAt - tick) return UNSETTLED;
  fields[0] = stats.ctimeMs;
  fields[1] = stats.mtimeMs;
  fields[2] = stats.size;
  fields[3] = stats.ino;
  fields[4] = stats.mode;
  return mix(0x9e3779b1) * 2 ** 21 + (mix(0x85ebca6b) >>> 11);
}

function mix(multiplier: number): number {
  let hash = multiplier;
  for (let index = 0; index < words.length; index++) {
    hash = Math.imul(hash ^ (words[index] as number), multiplier);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

export function indexFileOf(store: ObjectStore, workspaceId: string): string {
  return join(store.cacheFolder, workspaceId, "index");
}

function cacheFileOf(store: ObjectStore, workspaceId: string): string {
  return join(store.cacheFolder, workspaceId, "cache");
}

export function readStatCache(store: ObjectStore, workspaceId: string): StatCache | undefined {
  try {
    const { version, listings, ...cache } = deserialize(readFileSync(cacheFileOf(store, workspaceId)));
    return version === CACHE_VERSION ? { ...cache, listings: unpack(listings) } : undefined;
  } catch {
    // Without a usable cache every file is read, which is only slower.
    return undefined;
  }
}

export function writeStatCache(
  store: ObjectStore,
  workspaceId: string,
  cache: StatCache,
  newIndex?: Buffer,
): void {
  const file = cacheFileOf(store, workspaceId);
  // A new index beside an older cache would hide the edits made in between.
  if (newIndex) dropStatCache(store, workspaceId);
  mkdirSync(dirname(file), { recursive: true });
  if (newIndex) writeFileSync(indexFileOf(store, workspaceId), newIndex, { flush: true });

  const stored = { ...cache, version: CACHE_VERSION, listings: pack(cache.listings) };
  writeFileSync(`${file}.tmp`, serialize(stored), { flush: true });
  renameSync(`${file}.tmp`, file);
}

/** Says whether there was one. */
export function dropStatCache(store: ObjectStore, workspaceId: string): boolean {
  const folder = join(store.cacheFolder, workspaceId);
  if (!existsSync(folder)) return false;
  rmSync(folder, { recursive: true });
  syncFolder(store.cacheFolder);
  return true;
}

/** A cache vouches for its tree's objects, so it must go before they do. */
export function dropStatCachesExcept(store: ObjectStore, trees: ReadonlySet<string>): void {
  for (const workspaceId of readdirSync(store.cacheFolder)) {
    const cache = readStatCache(store, workspaceId);
    if (!cache || !trees.has(cache.tree)) dropStatCache(store, workspaceId);
  }
}
