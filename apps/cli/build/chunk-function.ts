import { transform } from "esbuild";
import { deferRequires } from "./defer-requires.js";

const BARE_IMPORT = /^import "\.\/([^"]+)";$/gm;
const NAMED_EXPORTS = /^export \{([^}]*)\};\s*$(?![\s\S])/m;

/**
 * Turns one of esbuild's ES module chunks into a script, since Node 20 can cache only those. It loads another
 * chunk when it first uses it.
 * @param isInert whether a chunk does nothing until one of its exports is used
 */
export async function moduleAsScript(chunk: string, isInert: (name: string) => boolean): Promise<string> {
  // A module that CommonJS code requires is run late, and its exports would be copied too early.
  if (/^export \{[^}]*\binit_/m.test(chunk))
    throw new Error("A chunk exports a lazily run module; review chunk-function.ts.");
  const plain = chunk
    .replace(BARE_IMPORT, (statement, name: string) => (isInert(name) ? "" : statement))
    // esbuild would define a getter for each. Plain properties are far cheaper, and no export is assigned twice.
    .replace(
      NAMED_EXPORTS,
      (_, names: string) =>
        `module.exports = { __esModule: true, ${names.replace(/([\w$]+) as ([\w$]+)/g, "$2: $1")} };`,
    )
    .replace(/\bimport\(("\.\/[^"]+")\)/g, "Promise.resolve().then(() => require($1))");
  const { code } = await transform(plain, {
    format: "cjs",
    platform: "node",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__url" },
  });
  return deferRequires(code);
}

/** A script as the launcher's loader expects it: one function expression, in ASCII. */
export async function asFunction(script: string): Promise<string> {
  // Names are kept, so that a stack trace can be read.
  const { code } = await transform(script, {
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    minifySyntax: true,
  });
  // esbuild escapes strings, but leaves regular expressions as they were written.
  const ascii = code.replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `function (module, exports, require, __dirname, __url) {"use strict";${ascii}}`;
}
