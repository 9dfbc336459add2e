import { mkdtempSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../support/built.js";
import { type Bench, execute } from "./bench.js";

export interface Installed {
  /** The package's own folder. */
  folder: string;
  /** With its dependencies, and whatever it has cached so far. */
  bytes(): number;
}

/** Packs what is built, and installs it as a user would. */
export function installPackage(bench: Bench): Installed {
  const prefix = mkdtempSync(join(bench.root, "installed-"));
  const tarball = join(prefix, "yardmaster.tgz");
  const shell = { cwd: REPOSITORY, env: process.env };
  execute(shell, join(REPOSITORY, "node_modules/.bin/pnpm"), [
    "pack",
    "--config.ignore-scripts=true",
    "--out",
    tarball,
  ]);
  execute({ ...shell, cwd: prefix }, "npm", [
    "install",
    "--prefix",
    prefix,
    "--ignore-scripts",
    "--prefer-offline",
    tarball,
  ]);
  const modules = join(prefix, "node_modules");
  return {
    folder: join(modules, "yardmaster"),
    bytes: () =>
      readdirSync(modules, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .reduce((sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).size, 0),
  };
}
