import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TranscriptState } from "@yardmaster/formats/transcripts";
import { DAY } from "../input/time.js";
import { localFolder, writingIn } from "../project/memory-folder.js";
import type { Setting } from "../session.js";
import { randomWord, shortHash } from "../store/ids.js";

const KEPT_MS = 30 * DAY;

/** Where this machine stopped reading a transcript. It only saves time: without it, all is read again. */
export interface Bookmark {
  file: string;
  state: TranscriptState;
  conversation: string | null;
}

function pathOf({ location }: Setting, file: string): string {
  return join(localFolder(location.folder), "transcripts", `${shortHash(file)}.json`);
}

export function readBookmark(setting: Setting, file: string): Bookmark | undefined {
  try {
    const bookmark: Bookmark = JSON.parse(readFileSync(pathOf(setting, file), "utf8"));
    return bookmark.file === file ? bookmark : undefined;
  } catch {
    return undefined;
  }
}

export function writeBookmark(setting: Setting, bookmark: Bookmark): void {
  const path = pathOf(setting, bookmark.file);
  const draft = `${path}.${randomWord(8)}`;
  writingIn(setting.location.folder, () => {
    mkdirSync(dirname(path), { recursive: true });
    if (statSync(path, { throwIfNoEntry: false }) === undefined) removeOld(dirname(path), setting.clock());
    writeFileSync(draft, JSON.stringify(bookmark));
    renameSync(draft, path);
  });
}

function removeOld(folder: string, now: number): void {
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".json"))) {
    const modifiedAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? now;
    if (now - modifiedAt > KEPT_MS) rmSync(join(folder, name), { force: true });
  }
}
