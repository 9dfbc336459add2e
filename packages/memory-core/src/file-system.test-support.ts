import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { afterEach, beforeEach } from "vitest";

const real = { ...fs };

/** Has the tests around it, and the code that they call, see these functions in `node:fs`. */
export function pretendFileSystem(replacements: (real: typeof fs) => object): void {
  const install = (functions: object) => {
    Object.assign(fs, functions);
    syncBuiltinESMExports();
  };
  const pretended = replacements(real);
  beforeEach(() => install(pretended));
  afterEach(() => install(Object.fromEntries(Object.keys(pretended).map((name) => [name, real[name]]))));
}
