import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";

/** Installs a peer from the npm registry into its own part of the scratch folder, once. Returns the package's folder. */
export function installPeer(scratch: string, name: string, version: string): string {
  const prefix = resolve(scratch, name.replace(/\W+/g, "-"));
  const folder = join(prefix, "node_modules", name);
  // npm writes this file last, so an install that was cut short is done again.
  if (!existsSync(join(prefix, "node_modules", ".package-lock.json"))) {
    mkdirSync(prefix, { recursive: true });
    execFileSync(
      "npm",
      [
        "install",
        "--prefix",
        prefix,
        "--ignore-scripts",
        "--no-audit",
        "--loglevel=error",
        `${name}@${version}`,
      ],
      { stdio: ["ignore", "ignore", "inherit"] },
    );
  }
  return folder;
}
