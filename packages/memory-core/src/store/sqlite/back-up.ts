import { renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { createPrivately, writingIn } from "../../project/memory-folder.js";
import { execIn } from "./connection.js";

/** Copies what is committed, whole or not at all. */
export function backUp(file: string, copy: string): void {
  const partial = `${copy}.partial`;
  writingIn(dirname(file), () => {
    rmSync(partial, { force: true });
    createPrivately(partial);
  });
  try {
    vacuumInto(file, partial);
    renameSync(partial, copy);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** It takes a connection of its own, as it cannot run inside a transaction. */
export function vacuumInto(file: string, emptyFile: string): void {
  execIn(file, `vacuum into '${emptyFile.replaceAll("'", "''")}'`);
}
