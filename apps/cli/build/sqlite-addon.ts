import { dirname } from "node:path";
import type { Plugin } from "esbuild";

/**
 * Lets SQLite's JavaScript wrapper be bundled, and so cached. The wrapper looks for its binary beside its
 * own file; this points it at the installed package instead.
 */
export const sqliteAddon: Plugin = {
  name: "sqlite-addon",
  setup(build) {
    build.onResolve({ filter: /^node-gyp-build$/, namespace: "file" }, ({ importer }) => ({
      path: dirname(importer),
      namespace: "sqlite-addon",
    }));
    build.onLoad({ filter: /.*/, namespace: "sqlite-addon" }, ({ path }) => ({
      resolveDir: path,
      contents: `
        const folder = require("node:path").dirname(require.resolve("@photostructure/sqlite/package.json"));
        module.exports = () => require("node-gyp-build")(folder);`,
    }));
  },
};
