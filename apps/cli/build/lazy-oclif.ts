import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import type { Plugin } from "esbuild";
import { deferRequires } from "./defer-requires.js";

const OCLIF_MODULE = /@oclif[\\/]core[\\/]lib[\\/](.*)\.js$/;
const STDOUT_LISTENER = /^process\.stdout\.on\('error'.*?^\}\);$/ms;

/**
 * Makes each of oclif's modules, and each library that it uses, a chunk that is loaded when first used. A verb
 * needs its parser and command class, yet those import help, themes, templates and plug-in loading.
 */
export class LazyOclif {
  /** The files that are to be built as chunks of their own, by chunk name. It grows as they are built. */
  readonly entryPoints: Record<string, string> = {};

  readonly plugin: Plugin = {
    name: "lazy-oclif",
    setup: (build) => {
      build.onLoad({ filter: OCLIF_MODULE }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        return {
          contents: deferRequires(/lib[\\/]command\.js$/.test(path) ? withoutStdoutListener(source) : source),
        };
      });
      build.onResolve({ filter: /./ }, ({ path, importer, kind }) => {
        const concernsOclif = path.startsWith("@oclif/core") || OCLIF_MODULE.test(importer);
        if (!concernsOclif || kind === "entry-point" || path.endsWith(".json")) return undefined;
        // oclif looks for TypeScript to run commands from source, which ours never are.
        if (isBuiltin(path) || path === "typescript") return { external: true };
        const file = createRequire(importer).resolve(path);
        const name = `oclif-${(OCLIF_MODULE.exec(file)?.[1] ?? `uses-${path}`).replace(/\W/g, "-")}`;
        this.entryPoints[name] = file;
        return { path: `./${name}.js`, external: true };
      });
    },
  };
}

/** It only hides broken pipes, which our own output handles, and it would set up `process.stdout`. */
function withoutStdoutListener(source: string): string {
  if (!STDOUT_LISTENER.test(source))
    throw new Error("oclif's command module has changed; review lazy-oclif.ts.");
  return source.replace(STDOUT_LISTENER, "");
}
