/** Stands between two texts that a merge could not choose from. `review` lists the entries that have it. */
export const CLASH_NOTE =
  "<!-- Edited in two places at once: the stored text is above, the file's below. Keep one. -->";
