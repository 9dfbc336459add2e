import { join } from "node:path";
import type { Plugin } from "esbuild";

/**
 * Lets SQLite's JavaScript wrapper be bundled, and so cached. The wrapper has `node-gyp-build` search for its
 * binary beside its own file; this opens the installed package's directly. Its version is pinned, so its layout is known.
 */
export const sqliteAddon: Plugin = {
  name: "sqlite-addon",
  setup(build) {
    build.onResolve({ filter: /^node-gyp-build$/ }, () => ({
      path: join(import.meta.dirname, "open-sqlite-binary.ts"),
    }));
  },
};
