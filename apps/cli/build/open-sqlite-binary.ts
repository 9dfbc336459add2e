import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** Stands in for `node-gyp-build` in the built commands, where `__dirname` is the `dist` folder. */
export default function openSqliteBinary(): unknown {
  const libc = process.platform === "linux" && existsSync("/etc/alpine-release") ? "musl" : "glibc";
  const binary = `node_modules/@photostructure/sqlite/prebuilds/${process.platform}-${process.arch}/@photostructure+sqlite.${libc}.node`;
  // Node's own resolver finds the same folder, after loading code that costs more than a claim.
  for (let folder = __dirname; ; folder = dirname(folder)) {
    const file = join(folder, binary);
    if (existsSync(file)) {
      const addon = { exports: {} };
      process.dlopen(addon, file);
      return addon.exports;
    }
    if (dirname(folder) === folder) throw new Error(`${binary} was not found. Install Yardmaster again.`);
  }
}
