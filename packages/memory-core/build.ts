import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build } from "esbuild";

// The public library: one module that needs only SQLite installed beside it, and its type declarations.
rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/index.ts"],
  outfile: "dist/index.mjs",
  bundle: true,
  platform: "node",
  target: "node20.20",
  format: "esm",
  // A library's UMD build looks for its own files at run time.
  mainFields: ["module", "main"],
  external: ["@photostructure/sqlite"],
  // Some bundled libraries are CommonJS.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  logLevel: "warning",
});
execSync("tsc --project tsconfig.build.json", { stdio: "inherit" });
