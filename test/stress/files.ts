const FOLDERS = [..."abcdefghijkl"];
const NAMES = ["one", "two", "three"];

/** The globs that agents ask for, each with the files that it covers, so that overlap needs no glob matching. */
export const FILES_OF = new Map<string, string[]>([
  ...FOLDERS.flatMap((folder) => NAMES.map((name) => covering(`src/${folder}/${name}.ts`, [folder], [name]))),
  ...FOLDERS.map((folder) => covering(`src/${folder}/**`, [folder], NAMES)),
  ...NAMES.map((name) => covering(`src/*/${name}.ts`, FOLDERS, [name])),
]);

export const GLOBS = [...FILES_OF.keys()];

function covering(glob: string, folders: string[], names: string[]): [string, string[]] {
  return [glob, folders.flatMap((folder) => names.map((name) => `src/${folder}/${name}.ts`))];
}
