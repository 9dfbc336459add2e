import { readdirSync, readFileSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { BytePath } from "./byte-path.js";
import type { ObjectStore } from "./object-store.js";

/** A workspace's last capture: its tree, and a fingerprint of each file in it. */
export interface StatCache {
  tree: string;
  fingerprints: Map<BytePath, number>;
}

interface StoredCache {
  tree: string;
  paths: string;
  fingerprints: Float64Array;
}

/** Equals nothing, itself included, so the file is read again next time. */
const UNSETTLED = Number.NaN;
const FINE_TICK_MS = 50;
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

export function readStatCache(store: ObjectStore, workspaceId: string): StatCache | undefined {
  try {
    const stored: StoredCache = deserialize(readFileSync(join(store.cacheFolder, workspaceId)));
    const paths = stored.paths.split("\0");
    const fingerprints = new Map<BytePath, number>();
    stored.fingerprints.forEach((value, index) => {
      fingerprints.set(paths[index] as BytePath, value);
    });
    return { tree: stored.tree, fingerprints };
  } catch {
    // Without a usable cache every file is read, which is only slower.
    return undefined;
  }
}

export function writeStatCache(store: ObjectStore, workspaceId: string, cache: StatCache): void {
  const stored: StoredCache = {
    tree: cache.tree,
    paths: [...cache.fingerprints.keys()].join("\0"),
    fingerprints: new Float64Array([...cache.fingerprints.values()]),
  };
  const temporary = join(store.folder, "stat-cache.tmp");
  writeFileSync(temporary, serialize(stored), { flush: true });
  renameSync(temporary, join(store.cacheFolder, workspaceId));
}

/** A cache vouches for its tree's objects, so it must go before they do. */
export function dropStatCachesExcept(store: ObjectStore, trees: ReadonlySet<string>): void {
  for (const workspaceId of readdirSync(store.cacheFolder)) {
    const cache = readStatCache(store, workspaceId);
    if (!cache || !trees.has(cache.tree)) rmSync(join(store.cacheFolder, workspaceId));
  }
}
