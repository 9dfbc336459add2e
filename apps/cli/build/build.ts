import { createHash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { TOPICS } from "../src/catalogue.js";
import { BUILD_ID_LENGTH } from "../src/launcher/code-cache.js";
import { lazyOclif } from "./lazy-oclif.js";
import { licenceNotices } from "./licence-notices.js";
import { sqliteAddon } from "./sqlite-addon.js";

const app = join(import.meta.dirname, "..");
const dist = join(app, "dist");
const common = {
  write: false,
  absWorkingDir: app,
  bundle: true,
  platform: "node",
  target: "node20.20",
  format: "cjs",
  logLevel: "warning",
} as const satisfies BuildOptions;

/** By rename, so that a command that starts meanwhile, as from a linked install, finds a whole file. */
function place(name: string, content: string, mode = 0o644): void {
  const file = join(dist, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, content, { mode });
  renameSync(`${file}.${process.pid}`, file);
}

// One function, which the launcher compiles with the verb's code cache. A module in it runs when first imported.
const { metafile, outputFiles } = await build({
  ...common,
  metafile: true,
  entryPoints: ["src/main.ts"],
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
place(
  "THIRD-PARTY-LICENSES.txt",
  licenceNotices(Object.keys(metafile.inputs).map((file) => join(app, file))),
);

// esbuild escapes strings, but leaves regular expressions as they were written.
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const source = (outputFiles[0]?.text ?? "").replace(/[\u0080-\uffff]/g, escaped);
place(
  "cli.js",
  `${source}\n// ${createHash("sha256").update(source).digest("hex").slice(0, BUILD_ID_LENGTH)}`,
);
rmSync(join(dist, "cache"), { recursive: true, force: true, maxRetries: 3 });

const commands = [["yd", []], ...Object.keys(TOPICS).map((topic) => [`agent-${topic}`, [topic]])];
for (const [name, leadingWords] of commands) {
  const launcher = await build({
    ...common,
    entryPoints: ["src/launcher/launch.ts"],
    banner: { js: "#!/usr/bin/env node" },
    define: { LEADING_WORDS: JSON.stringify(leadingWords) },
  });
  place(`bin/${name}.cjs`, launcher.outputFiles[0]?.text ?? "", 0o755);
}
