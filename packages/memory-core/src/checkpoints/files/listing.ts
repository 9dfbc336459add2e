import type { BytePath } from "./byte-path.js";

export interface FolderContents {
  /** The folder's own fingerprint, taken before its names were read. */
  stamp: number;
  /** Every entry, saved or not, joined by slashes. */
  names: string;
}

/**
 * A folder as a capture found it. Entries are columns rather than objects, so that a folder in which
 * nothing changed costs the same however many files it holds.
 */
export interface FolderListing extends FolderContents {
  /** `NOT_SAVED` for folders, and for whatever was left out. */
  modes: Int32Array;
  fingerprints: Float64Array;
}

export type Listings = Map<BytePath, FolderListing>;

/** Listings end to end, which load and store far faster than thousands of small arrays. */
export interface PackedListings {
  folders: BytePath[];
  names: string[];
  stamps: number[];
  ends: number[];
  modes: Int32Array;
  fingerprints: Float64Array;
}

export const NOT_SAVED = -1;

export function namesIn({ names }: FolderContents): BytePath[] {
  return names === "" ? [] : names.split("/");
}

/** The entries that were saved. */
export function filesIn(listing: FolderListing): [name: BytePath, mode: number, fingerprint: number][] {
  const { modes, fingerprints } = listing;
  return namesIn(listing).flatMap((name, place) =>
    modes[place] === NOT_SAVED ? [] : [[name, modes[place] as number, fingerprints[place] as number]],
  );
}

/** A listing of a folder's new contents, with what the old one knows about the names that stayed. */
export function relist(old: FolderListing | undefined, contents: FolderContents): FolderListing {
  const oldPlaces = new Map(old && namesIn(old).map((name, place) => [name, place]));
  const places = namesIn(contents).map((name) => oldPlaces.get(name) ?? -1);
  return {
    stamp: contents.stamp,
    names: contents.names,
    modes: Int32Array.from(places, (place) => old?.modes[place] ?? NOT_SAVED),
    fingerprints: Float64Array.from(places, (place) => old?.fingerprints[place] ?? Number.NaN),
  };
}

export function pack(listings: Listings): PackedListings {
  const all = [...listings.values()];
  let size = 0;
  const ends = all.map(({ modes }) => {
    size += modes.length;
    return size;
  });
  const [modes, fingerprints] = [new Int32Array(size), new Float64Array(size)];
  all.forEach((listing, index) => {
    modes.set(listing.modes, ends[index - 1]);
    fingerprints.set(listing.fingerprints, ends[index - 1]);
  });
  const [names, stamps] = [all.map(({ names }) => names), all.map(({ stamp }) => stamp)];
  return { folders: [...listings.keys()], names, stamps, ends, modes, fingerprints };
}

export function unpack({ folders, names, stamps, ends, modes, fingerprints }: PackedListings): Listings {
  const listings: Listings = new Map();
  folders.forEach((folder, index) => {
    listings.set(folder, {
      stamp: stamps[index] as number,
      names: names[index] as string,
      modes: modes.subarray(ends[index - 1], ends[index]),
      fingerprints: fingerprints.subarray(ends[index - 1], ends[index]),
    });
  });
  return listings;
}
