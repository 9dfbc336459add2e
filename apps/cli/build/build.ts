import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { TOPICS } from "../src/catalogue.js";
import { buildBoardPage } from "./board-page.js";
import { buildChunks } from "./chunks.js";
import { licenceNotices } from "./licence-notices.js";

const app = join(import.meta.dirname, "..");
const dist = join(app, "dist");

/** By rename, so that a command that starts meanwhile, as from a linked install, finds a whole file. */
function place(name: string, content: string, mode = 0o644): void {
  const file = join(dist, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, content, { mode });
  renameSync(`${file}.${process.pid}`, file);
}

const { sources, main, inputs } = await buildChunks(app);
for (const [name, source] of sources) place(`chunks/${name}`, source);
const page = await buildBoardPage();
for (const [name, source] of page.files) place(`board/${name}`, source);
place("THIRD-PARTY-LICENSES.txt", licenceNotices([...inputs, ...page.inputs]));

const buildId = createHash("sha256")
  .update([...sources.values()].join())
  .digest("hex")
  .slice(0, 16);
const commands = [["yd", []], ...Object.keys(TOPICS).map((topic) => [`agent-${topic}`, [topic]])];
for (const [name, leadingWords] of commands) {
  const constants = Object.entries({ BUILD_ID: buildId, MAIN_CHUNK: main, LEADING_WORDS: leadingWords });
  const { outputFiles } = await build({
    absWorkingDir: app,
    entryPoints: ["src/launcher/launch.ts"],
    write: false,
    bundle: true,
    platform: "node",
    banner: { js: "#!/usr/bin/env node" },
    define: Object.fromEntries(constants.map(([key, value]) => [key, JSON.stringify(value)])),
  });
  place(`bin/${name}.cjs`, outputFiles[0]?.text ?? "", 0o755);
}

const isOutdated = {
  chunks: (name: string) => !sources.has(name),
  cache: (name: string) => !name.startsWith(buildId),
};
for (const [folder, test] of Object.entries(isOutdated)) {
  mkdirSync(join(dist, folder), { recursive: true });
  for (const name of readdirSync(join(dist, folder)).filter(test))
    rmSync(join(dist, folder, name), { force: true });
}
