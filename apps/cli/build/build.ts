import { createHash } from "node:crypto";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { TOPICS } from "../src/catalogue.js";
import { lazyOclif } from "./lazy-oclif.js";
import { sqliteAddon } from "./sqlite-addon.js";

const app = join(import.meta.dirname, "..");
const dist = join(app, "dist");
const common: BuildOptions = {
  absWorkingDir: app,
  bundle: true,
  platform: "node",
  target: "node20.20",
  format: "cjs",
  logLevel: "warning",
};

rmSync(dist, { recursive: true, force: true });

// One function, which the launcher compiles with the verb's code cache. A module in it runs when first imported.
const bundle = join(dist, "cli.js");
await build({
  ...common,
  entryPoints: ["src/main.ts"],
  outfile: bundle,
  banner: { js: "(function (module, exports, require, __dirname) {" },
  footer: { js: "})" },
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "linked",
  mainFields: ["module", "main"],
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  inject: ["build/bundle-url.ts"],
  external: ["typescript", "@photostructure/sqlite/package.json"],
  plugins: [lazyOclif, sqliteAddon],
});

const buildId = createHash("sha256").update(readFileSync(bundle)).digest("hex").slice(0, 16);
const commands = [["yd", []], ...Object.keys(TOPICS).map((topic) => [`agent-${topic}`, [topic]])];
for (const [name, leadingWords] of commands) {
  const outfile = join(dist, "bin", `${name}.cjs`);
  await build({
    ...common,
    entryPoints: ["src/launcher/launch.ts"],
    outfile,
    banner: { js: "#!/usr/bin/env node" },
    define: { BUILD_ID: JSON.stringify(buildId), LEADING_WORDS: JSON.stringify(leadingWords) },
  });
  chmodSync(outfile, 0o755);
}
