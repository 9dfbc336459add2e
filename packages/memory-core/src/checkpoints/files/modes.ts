import { type BytePath, childOf } from "./byte-path.js";
import { LINK_MODE } from "./disk-file.js";
import { filesIn, type Listings, NOT_SAVED } from "./listing.js";
import type { Manifest } from "./manifest.js";

/**
 * The entry in a manifest's `modes` that makes 664 and 775 the usual permissions, as they are under the default
 * umask of many systems. Without it, every snapshot there would list every file.
 */
export const GROUP_WRITES: BytePath = "";
const GROUP_WRITE_BIT = 0o020;

/** The mode that a file of this kind has unless `modes` lists it: git's 644 or 755, or else 664 or 775. */
function usualMode(mode: number, groupWrites: boolean): number {
  if (mode === LINK_MODE) return mode;
  return (mode & 0o100 ? 0o755 : 0o644) | (groupWrites ? GROUP_WRITE_BIT : 0);
}

/** A file's whole mode, given what the git tree says of it. */
export function fullMode({ modes }: Manifest, path: BytePath, modeInTree: number): number {
  return modes.get(path) ?? usualMode(modeInTree, modes.has(GROUP_WRITES));
}

/** A manifest's `modes`, for these folders. */
export function unusualModes(listings: Listings): Manifest["modes"] {
  let lead = 0;
  listings.forEach(({ modes }) => {
    for (const mode of modes) if (mode !== NOT_SAVED) lead += mode & GROUP_WRITE_BIT ? 1 : -1;
  });
  const groupWrites = lead > 0;
  const isUnusual = (mode: number): boolean => mode !== NOT_SAVED && mode !== usualMode(mode, groupWrites);

  const unusual = new Map<BytePath, number>(groupWrites ? [[GROUP_WRITES, GROUP_WRITE_BIT]] : []);
  listings.forEach((listing, folder) => {
    if (!listing.modes.some(isUnusual)) return;
    for (const [name, mode] of filesIn(listing))
      if (isUnusual(mode)) unusual.set(childOf(folder, name), mode);
  });
  return unusual;
}
