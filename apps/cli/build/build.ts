import { createHash } from "node:crypto";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { TOPICS } from "../src/catalogue.js";
import { lazyOclif } from "./lazy-oclif.js";
import { licenceNotices } from "./licence-notices.js";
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
const { metafile } = await build({
  ...common,
  metafile: true,
  entryPoints: ["src/main.ts"],
  outfile: bundle,
  banner: { js: "(function (module, exports, require, __dirname) {" },
  footer: { js: "})" },
  // Names are kept, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "none",
  mainFields: ["module", "main"],
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  inject: ["build/bundle-url.ts"],
  external: ["typescript"],
  plugins: [lazyOclif, sqliteAddon],
});
writeFileSync(
  join(dist, "THIRD-PARTY-LICENSES.txt"),
  licenceNotices(Object.keys(metafile.inputs).map((file) => join(app, file))),
);

// esbuild escapes strings, but leaves regular expressions as they were written.
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const source = readFileSync(bundle, "utf8").replace(/[\u0080-\uffff]/g, escaped);
writeFileSync(bundle, source);

const buildId = createHash("sha256").update(source).digest("hex").slice(0, 16);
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
