import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";

interface Search {
  env: Readonly<Record<string, string | undefined>>;
  os: NodeJS.Platform;
  /** A folder to look in first, and from which a path is read. */
  cwd?: string;
}

/** The file that a program's name stands for. Without `cwd`, only the absolute folders of the PATH count. */
export function findProgram(program: string, { env, os, cwd }: Search): string | undefined {
  const isWindows = os === "win32";
  // A copy of Windows' environment keeps spellings such as `Path`.
  const variable = (name: string): string | undefined =>
    isWindows ? Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1] : env[name];
  const endings = isWindows ? (variable("PATHEXT") ?? ".COM;.EXE;.BAT;.CMD").toLowerCase().split(";") : [""];
  const names = [
    ...(isWindows && program.includes(".") ? [program] : []),
    ...endings.map((ending) => program + ending),
  ];
  const onPath = (variable("PATH") ?? "")
    .split(isWindows ? ";" : ":")
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter(isAbsolute);
  const folders = [...(cwd === undefined ? [] : [cwd]), ...(/[\\/]/.test(program) ? [] : onPath)];
  return folders.flatMap((folder) => names.map((name) => resolve(folder, name))).find(isFile);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // A PATH often names folders that have gone, or that are closed to this user.
    return false;
  }
}
