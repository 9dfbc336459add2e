import { type BytePath, foldersAbove } from "./byte-path.js";
import { LINK_MODE } from "./disk-file.js";
import type { ObjectStore } from "./object-store.js";
import type { SkipReason, Snapshot } from "./types.js";

/** `litter` is the temporary file of a restore that was killed. */
export type Omission = SkipReason | "ignored" | "litter";

/**
 * What a git tree cannot say. A snapshot's tree holds the workspace under `files/` and one blob
 * for each part of this, so that snapshots share the parts that did not change.
 */
export interface Manifest {
  /** The permissions of files that do not have the usual ones. Read it with `fullMode`. */
  modes: Map<BytePath, number>;
  /** Every folder, empty ones too, with its permissions. */
  folders: Map<BytePath, number>;
  /** What was there and was not saved. A folder stands for all that it holds. */
  leftOut: Map<BytePath, Omission>;
}

export const FILES = "files/";
const PARTS = ["modes", "folders", "leftOut"] as const;

export function manifestBlobs(manifest: Manifest): [name: string, content: Buffer][] {
  return PARTS.map((part) => [part, Buffer.from(JSON.stringify([...manifest[part]]))]);
}

export async function readManifests<const Snapshots extends readonly Snapshot[]>(
  store: ObjectStore,
  snapshots: Snapshots,
): Promise<{ [Index in keyof Snapshots]: Manifest }> {
  const parts: Map<BytePath, unknown>[] = [];
  await store.readBlobs(
    snapshots.flatMap(({ tree }) => PARTS.map((part) => `${tree}:${part}`)),
    (content) => parts.push(new Map(JSON.parse(content.toString()))),
  );
  const manifests = snapshots.map(() => Object.fromEntries(PARTS.map((part) => [part, parts.shift()])));
  return manifests as { [Index in keyof Snapshots]: Manifest };
}

/** Why a path, or a folder above it, was not saved. */
export function whyLeftOut({ leftOut }: Manifest, path: BytePath): Exclude<Omission, "litter"> | undefined {
  const reason = [...foldersAbove(path), path].map((entry) => leftOut.get(entry)).find(Boolean);
  return reason === "litter" ? "reserved-name" : reason;
}

export function toGitMode(mode: number): string {
  if (mode === LINK_MODE) return "120000";
  return mode & 0o100 ? "100755" : "100644";
}

export function fromGitMode(gitMode: string): number {
  return gitMode === "120000" ? LINK_MODE : Number.parseInt(gitMode, 8) & 0o777;
}
