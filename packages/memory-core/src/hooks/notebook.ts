import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY, SECOND } from "../input/time.js";
import { localFolder } from "../project/memory-folder.js";
import type { Session } from "../session.js";
import { withFileLock } from "../store/file-lock.js";
import { shortHash } from "../store/ids.js";

const KEPT_FOR_MS = 30 * DAY;
const PATIENCE_MS = 5 * SECOND;

/** What hooks remember of one conversation, so that they say nothing twice. */
export interface Notebook {
  /** The last briefing: what it was for, and when. */
  briefed?: { occasion: string; at: number };
  /** Whether the context was compacted since. */
  isBriefingDue?: boolean;
  compactions?: number;
  model?: string;
  /** Only the first few. */
  editedFiles?: string[];
  /** The ordinal of the last message that was mentioned. */
  lastMessage?: number;
  hasSuggestedHandoff?: boolean;
  /** The size of the context in tokens, as last judged. */
  window?: number;
  /** Since the last compaction: the highest share of the window that was acted on, and what is still to be said of it. */
  fullness?: { mark: number; notice?: string; usedAtCompaction?: number };
}

/** Hooks of one conversation take turns with its notebook, so one that fires twice finds its work done. */
export function withNotebook<Result>(
  session: Session,
  conversation: string,
  work: (notebook: Notebook, keep: () => void) => Promise<Result>,
): Promise<Result> {
  const folder = join(localFolder(session.setting.location.folder), "hooks");
  const file = join(folder, `${shortHash(conversation)}.json`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return withFileLock(
    { file: `${file}.lock`, what: "this conversation's hooks", patienceMs: PATIENCE_MS },
    async () => {
      const notebook = read(file);
      if (Object.keys(notebook).length === 0) dropOldNotebooks(folder, session.setting.clock());
      const keep = (): void => writeFileSync(file, JSON.stringify(notebook));
      const result = await work(notebook, keep);
      keep();
      return result;
    },
  );
}

function read(file: string): Notebook {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    // At worst, something is said again.
    return {};
  }
}

function dropOldNotebooks(folder: string, now: number): void {
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".json"))) {
    if (now - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? now) < KEPT_FOR_MS)
      continue;
    for (const file of [name, `${name}.lock`]) rmSync(join(folder, file), { force: true });
  }
}
