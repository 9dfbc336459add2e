import { interruptedRestore } from "../checkpoints/lookup.js";
import { EVERY_FILE } from "../documents/working-copy/working-copy.js";
import { runGit } from "../git/run-git.js";
import { syncShelves } from "../knowledge/shelves.js";
import { readConfig } from "../project/config.js";
import type { MemoryLocation } from "../project/types.js";
import type { Session } from "../session.js";
import { wiringFindings } from "../setup/wiring.js";
import { discoverSources } from "../transfer/discover.js";
import { type Finding, failed, fine } from "./finding.js";
import { storeFindings, storesBeside } from "./store-findings.js";
import type { Checkup, CheckupOptions, Diagnosis } from "./types.js";

const OLDEST_GIT = "2.32";

const REASONS: Record<MemoryLocation["source"], string> = {
  YD_MEMORY: "YD_MEMORY names it",
  "named project": "that project was asked for by name",
  default: "it is this project's own folder, and YD_MEMORY is not set",
  ".ai-memory": "the main checkout has it, and the project has no folder in the default location",
};

/** Looks at everything that commands rely on. It rebuilds a damaged store, and makes none where there is none. */
export async function checkup(session: Session, options: CheckupOptions): Promise<Checkup> {
  const { location, workspace } = session.setting;
  const items: Diagnosis[] = [];
  const look = async (check: string, find: () => Promise<(Finding | Diagnosis)[]>): Promise<boolean> => {
    const findings = await find().catch((thrown: unknown) => [failed(thrown)]);
    for (const finding of findings) items.push({ check, ...finding });
    return findings.every(({ ok }) => ok);
  };

  await look("memory", async () => [fine(`${location.folder}, because ${REASONS[location.source]}`)]);
  await look("workspace", async () => [fine(`${workspace.path}, where you are ${session.caller.name}`)]);
  await look("settings", () => readConfig(location.folder).then(() => []));
  if (!session.exists)
    await look("store", async () => [fine("There is none yet; the first command makes it")]);
  else if (await look("store", () => storeFindings(session))) {
    await look("files", () => fileFindings(session));
    await look("checkpoints", () => restoreFindings(session));
  }
  for (const own of storesBeside(session)) await look("your own store", () => storeFindings(own));
  await look("git", () => gitFindings(session));
  await look("platforms", () => wiringFindings(session, options));
  await look("import", async () =>
    discoverSources(session).map(({ id, format }) =>
      fine(`${id} (${format}) can be brought in by \`yd import\``),
    ),
  );
  return { healthy: items.every(({ ok }) => ok), items, total: items.length };
}

async function fileFindings(session: Session): Promise<Finding[]> {
  const problems = await syncShelves(session, EVERY_FILE);
  if (problems.length === 0) return [fine("Every Markdown file is taken in")];
  return problems.map(({ file, line, message, unwritten }) => ({
    ok: false,
    detail: unwritten ? `Not every file in ${file} could be written` : `${file}:${line} is not taken in`,
    fix: message,
  }));
}

async function restoreFindings(session: Session): Promise<Finding[]> {
  const workspace = await session.workspaceId();
  const interrupted = await session.read((reader) => interruptedRestore(reader, workspace));
  if (interrupted === null) return [];
  return [
    {
      ok: false,
      detail: `A restore of ${interrupted.target} was interrupted`,
      fix: "`agent-checkpoint list` shows how to finish or undo it.",
    },
  ];
}

async function gitFindings({ setting }: Session): Promise<Finding[]> {
  const { stdout } = await runGit(["version"], { cwd: setting.workspace.path, env: setting.env });
  const version = /\d+(\.\d+)+/.exec(stdout.toString())?.[0] ?? "0";
  const isNewEnough = version.localeCompare(OLDEST_GIT, "en", { numeric: true }) >= 0;
  return [
    {
      ok: isNewEnough,
      detail: `Version ${version}`,
      fix: isNewEnough ? null : `Checkpoints need git ${OLDEST_GIT} or later.`,
    },
  ];
}
