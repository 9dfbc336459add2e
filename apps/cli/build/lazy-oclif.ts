import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

const TOP_LEVEL_REQUIRE = /^const (\w+) = ((?:__import\w+\()?require\("[^"]+"\)\)?);$/gm;
const STDOUT_LISTENER = /^process\.stdout\.on\('error'.*?^\}\);$/ms;

/**
 * Loads each of oclif's imports when it is first used. A verb needs its parser and command class, yet
 * those import help, themes, templates and plug-in loading, which would triple the time that we add to Node.
 */
export const lazyOclif: Plugin = {
  name: "lazy-oclif",
  setup(build) {
    build.onLoad({ filter: /@oclif[\\/]core[\\/]lib[\\/].*\.js$/ }, async ({ path }) => {
      let source = await readFile(path, "utf8");
      if (/lib[\\/]command\.js$/.test(path)) source = withoutStdoutListener(source);
      return { contents: deferRequires(source) };
    });
  },
};

/** The TypeScript compiler's output only ever reads members of an import, so each use is `name.member`. */
function deferRequires(source: string): string {
  const names: string[] = [];
  const declared = source.replace(TOP_LEVEL_REQUIRE, (_, name: string, load: string) => {
    names.push(name);
    return `let ${name}$loaded; const ${name} = () => (${name}$loaded ??= ${load});`;
  });
  if (names.length === 0) return source;
  return declared.replace(new RegExp(`(?<![\\w$]|[^.]\\.)(${names.join("|")})\\.(?=\\w)`, "g"), "($1()).");
}

/** It only hides broken pipes, which our own output handles, and it would set up `process.stdout`. */
function withoutStdoutListener(source: string): string {
  if (!STDOUT_LISTENER.test(source))
    throw new Error("oclif's command module has changed; review lazy-oclif.ts.");
  return source.replace(STDOUT_LISTENER, "");
}
