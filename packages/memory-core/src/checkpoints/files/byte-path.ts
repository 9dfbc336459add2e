/**
 * A path relative to the workspace, with forward slashes and one character per byte, so that
 * names which are not UTF-8 survive. The workspace itself is the empty path.
 */
export type BytePath = string;

const NOT_ASCII = /[\u0080-\uffff]/;

export function toBytePath(text: string): BytePath {
  return Buffer.from(text).toString("latin1");
}

export function toText(path: BytePath): string {
  return Buffer.from(path, "latin1").toString();
}

/** The path in the form that `node:fs` takes. */
export function onDisk(workspace: string, path: BytePath): string | Buffer {
  if (!NOT_ASCII.test(path)) return `${workspace}/${path}`;
  return Buffer.concat([Buffer.from(`${workspace}/`), Buffer.from(path, "latin1")]);
}

export function childOf(folder: BytePath, name: BytePath): BytePath {
  return folder === "" ? name : `${folder}/${name}`;
}

export function parentOf(path: BytePath): BytePath {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function nameOf(path: BytePath): BytePath {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The folders above a path, outermost first, without the workspace itself. */
export function foldersAbove(path: BytePath): BytePath[] {
  const folders: BytePath[] = [];
  for (let folder = parentOf(path); folder !== ""; folder = parentOf(folder)) folders.push(folder);
  return folders.reverse();
}

export function isWithin(path: BytePath, folder: BytePath): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}
