import { basename, join } from "node:path";
import { type BuildOptions, type BuildResult, build } from "esbuild";
import { asFunction, moduleAsScript } from "./chunk-function.js";
import { LazyOclif } from "./lazy-oclif.js";
import { sqliteAddon } from "./sqlite-addon.js";

/** Our own modules do nothing as they load, and nor do those of the libraries that every verb imports. */
const LIBRARY_THAT_MAY_ACT = /node_modules\/(?!\.pnpm\/|kysely\/|@photostructure\/)/;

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
  const isInert = (name: string): boolean =>
    Object.keys(program.metafile.outputs[`chunks/${name}`]?.inputs ?? {}).every(
      (file) => !LIBRARY_THAT_MAY_ACT.test(file),
    );
  for (const { path, text } of program.outputFiles)
    sources.set(basename(path), await asFunction(await moduleAsScript(text, isInert)));
  for (const { path, text } of builds.slice(1).flatMap(({ outputFiles }) => outputFiles))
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
