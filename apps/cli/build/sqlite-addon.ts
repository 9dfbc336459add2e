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
      // `require.resolve` would give the same folder, after loading Node's resolver for package exports.
      contents: `
        const folder = require.resolve.paths("@photostructure/sqlite")
          .map((modules) => require("node:path").join(modules, "@photostructure", "sqlite"))
          .find(require("node:fs").existsSync);
        if (!folder) throw new Error("The package @photostructure/sqlite is missing. Install Yardmaster again.");
        module.exports = () => require("node-gyp-build")(folder);`,
    }));
  },
};
