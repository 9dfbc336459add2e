import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { aroundBlock, type Markers, withBlock } from "@yardmaster/formats/memory";
import { nativeMemoryFile } from "@yardmaster/platforms";
import { badInput } from "../input/limits.js";
import { findWorkTree, readRepository } from "../project/git-layout.js";
import { localFolder } from "../project/memory-folder.js";
import { readTextFile, writeTextFile } from "../project/text-file.js";
import type { Session } from "../session.js";
import { withFileLock } from "../store/file-lock.js";
import type { SyncedFile } from "./types.js";

// Keeps the active context in a platform's own memory file, for agents that load that and run no hooks.

const MARKERS: Markers = {
  begin: "<!-- yardmaster:context:begin -->",
  end: "<!-- yardmaster:context:end -->",
};
const MOST_LINES = 150;
const FEWEST_LINES = 20;
/** Claude Code loads no more of its file than this. */
const LOADED_LINES = 200;

function registry(session: Session): string {
  return join(localFolder(session.setting.location.folder), "synced.json");
}

function syncedFiles(session: Session): string[] {
  return existsSync(registry(session)) ? JSON.parse(readFileSync(registry(session), "utf8")) : [];
}

async function writeBlock(session: Session, file: string): Promise<SyncedFile> {
  const { before, after } = aroundBlock(readTextFile(file) ?? "", MARKERS);
  const room = Math.min(
    Math.max(LOADED_LINES - (before + after).split("\n").length, FEWEST_LINES),
    MOST_LINES,
  );
  const { brief } = await import("./briefing/briefing.js");
  const lines = (await brief(session, {}, { lasting: true, lines: room - 2 })).text.split("\n");
  // Read again: the briefing took a while, and the file is someone else's too.
  const text = readTextFile(file) ?? "";
  const updated = withBlock(text, MARKERS, lines);
  if (updated !== text) writeTextFile(file, updated);
  return { id: file, lines: lines.length + 2, changed: updated !== text };
}

function inTurn<Result>(session: Session, work: () => Promise<Result>): Promise<Result> {
  return withFileLock({ file: `${registry(session)}.lock`, what: "the synced files" }, work);
}

export async function syncPlatformMemory(
  session: Session,
  { file, platform = "claude-code" }: { file?: string; platform?: string },
): Promise<SyncedFile> {
  const { cwd, home, env, workspace } = session.setting;
  const workTree = findWorkTree(workspace.path);
  const root = workTree === undefined ? workspace.path : readRepository(workTree).root;
  const path = file === undefined ? nativeMemoryFile(platform, { home, env, root }) : resolve(cwd, file);
  if (path === undefined)
    throw badInput(
      `No memory file is known for ${platform} in this project.`,
      "Name one with --file, such as AGENTS.md.",
    );
  await session.open({ toWrite: true });
  return inTurn(session, async () => {
    const synced = await writeBlock(session, path);
    writeTextFile(registry(session), JSON.stringify([...new Set([...syncedFiles(session), path])]));
    return synced;
  });
}

/** Brings every block up to date that is still there. Deleting one is how a person turns it off. */
export async function refreshPlatformMemory(session: Session): Promise<SyncedFile[]> {
  if (syncedFiles(session).length === 0) return [];
  return inTurn(session, async () => {
    const refreshed: SyncedFile[] = [];
    for (const file of syncedFiles(session))
      if (aroundBlock(readTextFile(file) ?? "", MARKERS).found)
        refreshed.push(await writeBlock(session, file));
    return refreshed;
  });
}
