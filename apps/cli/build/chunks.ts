import { basename, join } from "node:path";
import { type BuildOptions, type BuildResult, build, transform } from "esbuild";
import { LazyOclif } from "./lazy-oclif.js";
import { sqliteAddon } from "./sqlite-addon.js";

export interface Chunks {
  /** Each is one function expression, as the launcher's loader expects. */
  sources: Map<string, string>;
  main: string;
  /** The files that went into them. */
  inputs: string[];
}

/** Splits the program at each `import()`, so that a verb loads only the code that it may run. */
export async function buildChunks(app: string): Promise<Chunks> {
  const common = {
    absWorkingDir: app,
    outdir: "chunks",
    write: false,
    metafile: true,
    bundle: true,
    platform: "node",
    target: "node20.20",
    legalComments: "none",
    logLevel: "warning",
  } as const satisfies BuildOptions;
  const oclif = new LazyOclif();
  const program = await build({
    ...common,
    entryPoints: ["src/main.ts"],
    entryNames: "[name]-[hash]",
    splitting: true,
    format: "esm",
    mainFields: ["module", "main"],
    plugins: [oclif.plugin, sqliteAddon],
  });
  const builds: BuildResult<typeof common>[] = [program];
  for (let done = 0; done < Object.keys(oclif.entryPoints).length; ) {
    const found = Object.entries(oclif.entryPoints).slice(done);
    done += found.length;
    builds.push(
      await build({
        ...common,
        entryPoints: Object.fromEntries(found),
        format: "cjs",
        plugins: [oclif.plugin],
      }),
    );
  }

  const sources = new Map<string, string>();
  for (const { path, text } of builds.flatMap(({ outputFiles }) => outputFiles))
    sources.set(basename(path), await asFunction(text));
  const main =
    Object.entries(program.metafile.outputs).find(
      ([, { entryPoint }]) => entryPoint === "src/main.ts",
    )?.[0] ?? "";
  return {
    sources,
    main: basename(main),
    inputs: builds.flatMap(({ metafile }) => Object.keys(metafile.inputs)).map((file) => join(app, file)),
  };
}

const NAMED_IMPORT = /^import (\{[^}]*\}) from ("[^"]+");$/gm;
const NAMESPACE_IMPORT = /^import \* as ([\w$]+) from ("\.\/[^"]+");$/gm;
const NAMED_EXPORTS = /^export \{([^}]*)\};\s*$(?![\s\S])/m;

/**
 * esbuild splits only ES modules, and Node 20 can cache only scripts. Its own conversion defines a getter for
 * every export; plain properties are far cheaper, and will do since chunks import one another in no loop.
 */
async function asFunction(chunk: string): Promise<string> {
  // A module that CommonJS code requires is run late, and its exports would be copied too early.
  if (/^export \{[^}]*\binit_/m.test(chunk))
    throw new Error("A chunk exports a lazily run module; review chunks.ts.");
  const plain = chunk
    .replace(
      NAMED_IMPORT,
      (_, names: string, from: string) => `const ${names.replaceAll(" as ", ": ")} = require(${from});`,
    )
    .replace(NAMESPACE_IMPORT, "const $1 = require($2);")
    .replace(
      NAMED_EXPORTS,
      (_, names: string) =>
        `module.exports = { __esModule: true, ${names.replace(/([\w$]+) as ([\w$]+)/g, "$2: $1")} };`,
    )
    .replace(/\bimport\(("\.\/[^"]+")\)/g, "Promise.resolve().then(() => require($1))");
  // Names are kept, so that a stack trace can be read.
  const { code } = await transform(plain, {
    format: "cjs",
    platform: "node",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__url" },
    minifyWhitespace: true,
    minifySyntax: true,
  });
  // esbuild escapes strings, but leaves regular expressions as they were written.
  const ascii = code.replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `(function (module, exports, require, __dirname, __url) {"use strict";${ascii}})`;
}
