import { closeSync, fsyncSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import type { ObjectStore } from "./object-store.js";

/** Each capture adds a pack, and git opens them all, so the small ones are merged now and then. */
const MOST_PACKS = 48;

/** Removes what killed runs left: temporary and half-installed packs, keep files and crash reports. */
export function sweepLeftovers(store: ObjectStore): void {
  const names = new Set(readdirSync(store.packFolder));
  for (const file of names) {
    const { name, ext } = parse(file);
    const isWhole = names.has(`${name}.pack`) && names.has(`${name}.idx`) && ext !== ".keep";
    if (!isWhole) rmSync(join(store.packFolder, file), { force: true });
  }
  for (const file of readdirSync(store.folder)) {
    if (file.startsWith("fast_import_crash_")) rmSync(join(store.folder, file), { force: true });
  }
}

export async function mergeSmallPacks(store: ObjectStore): Promise<void> {
  const packs = listPacks(store);
  if (packs.length <= MOST_PACKS) return;
  const largestFirst = packs
    .map((pack) => ({ pack, size: statSync(join(store.packFolder, pack)).size }))
    .sort((a, b) => b.size - a.size);
  // A pack is rewritten only into one at least twice its size, so no byte is rewritten often.
  let rest = largestFirst.reduce((total, { size }) => total + size, 0);
  const first = largestFirst.findIndex(({ size }) => {
    rest -= size;
    return size <= rest;
  });
  const small = largestFirst.slice(first).map(({ pack }) => pack);
  await replacePacks(store, small, "--stdin-packs", small);
}

export async function keepOnlyTrees(store: ObjectStore, trees: Iterable<string>): Promise<void> {
  await replacePacks(store, listPacks(store), "--revs", [...trees]);
}

export function storeSize(store: ObjectStore): number {
  return readdirSync(store.folder, { recursive: true, encoding: "utf8" })
    .map((name) => statSync(join(store.folder, name), { throwIfNoEntry: false }))
    .reduce((total, stats) => total + (stats?.isFile() ? stats.size : 0), 0);
}

/** Git syncs a pack's content but not its name. Windows cannot sync a folder. */
export function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function listPacks(store: ObjectStore): string[] {
  const names = new Set(readdirSync(store.packFolder));
  return [...names].filter((file) => file.endsWith(".pack") && names.has(`${parse(file).name}.idx`));
}

/** Deleting is done here and not by `git repack`, which could outlive the caller's lock. */
async function replacePacks(
  store: ObjectStore,
  old: string[],
  mode: string,
  wanted: string[],
): Promise<void> {
  const output = await store.git(
    ["pack-objects", mode, "--quiet", "--non-empty", "--delta-base-offset", join(store.packFolder, "pack")],
    wanted.map((line) => `${line}\n`),
  );
  syncFolder(store.packFolder);
  const written = output.toString().split("\n");
  for (const pack of old) {
    if (!written.some((id) => pack === `pack-${id}.pack`))
      rmSync(join(store.packFolder, pack), { force: true });
  }
  sweepLeftovers(store);
}
