import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type Outcome, outcomeOf, REPOSITORY, type RunOptions, type Sandbox } from "../support/sandbox.js";

const NOBODY = { uid: 65534, gid: 65534 };
const SQLITE = "node_modules/@photostructure/sqlite";

type Run = (words: string[], options?: RunOptions) => Promise<Outcome>;

/** Runs commands as a user whom permissions bind. Under root, that user is handed the sandbox as it stands. */
export function ordinaryUser(box: Sandbox): Run {
  onTestFinished(() => void execFileSync("chmod", ["-R", "u+rwX", box.root]));
  if (process.getuid?.() !== 0) return (words, options) => box.run(words, options);

  // The checkout, and Node itself, may lie in root's private home.
  const install = join(box.root, "install");
  cpSync(join(REPOSITORY, "apps/cli/dist"), install, {
    recursive: true,
    filter: (path) => !path.endsWith(".v8"),
  });
  const binaries = `prebuilds/${process.platform}-${process.arch}`;
  cpSync(realpathSync(join(REPOSITORY, SQLITE, binaries)), join(install, SQLITE, binaries), {
    recursive: true,
  });
  const node = spawnSync(process.execPath, ["--version"], NOBODY).error
    ? join(install, "node")
    : process.execPath;
  if (node !== process.execPath) cpSync(process.execPath, node);
  execFileSync("chown", ["-R", `${NOBODY.uid}:${NOBODY.gid}`, box.root]);

  return (words, options) =>
    outcomeOf(box.spawn(node, [join(install, "bin/yd.cjs"), ...words], { ...options, ...NOBODY }));
}
