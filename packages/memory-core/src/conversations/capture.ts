import { isAbsolute, join } from "node:path";
import { readTranscript, type TranscriptDigest, type TranscriptState } from "@yardmaster/formats/transcripts";
import { systemCode, YardmasterError } from "../errors.js";
import { nameInWorkspace } from "../project/paths.js";
import type { Setting } from "../session.js";
import { type Bookmark, readBookmark } from "./bookmarks.js";
import type { Captured } from "./records.js";
import { BRIEFING_SIGNATURE } from "./signature.js";

export interface Capture extends Pick<TranscriptDigest, "skipped" | "context"> {
  captured: Captured;
  state: TranscriptState;
  /** The bookmark that reading went on from. */
  earlier: Bookmark | undefined;
}

export async function capture(
  setting: Setting,
  file: string,
  clean: (text: string) => string,
): Promise<Capture> {
  const earlier = readBookmark(setting, file);
  const { digest, state } = await readTranscript(file, {
    resume: earlier?.state,
    ignore: BRIEFING_SIGNATURE,
    clean,
  }).catch(async (error: unknown) => {
    throw await explained(file, error);
  });
  const { skipped, context, cwd, ...kept } = digest;
  const filesModified = digest.filesModified.map((spelled) => {
    const path = isAbsolute(spelled) ? spelled : join(cwd ?? setting.workspace.path, spelled);
    // A transcript from another system may spell paths that mean nothing here.
    return (isAbsolute(path) && nameInWorkspace(setting, path)) || spelled;
  });
  return { captured: { ...kept, filesModified, file }, skipped, context, state, earlier };
}

async function explained(file: string, cause: unknown): Promise<unknown> {
  const { FormatError } = await import("@yardmaster/formats");
  if (cause instanceof FormatError)
    return new YardmasterError("BAD_FILE", `${file}: ${cause.message}`, cause.hint, { cause });
  if (systemCode(cause) === undefined) return cause;
  if (systemCode(cause) === "ENOENT")
    return new YardmasterError("NOT_FOUND", `There is no transcript ${file}.`, "Check the path.", { cause });
  const message = `${file} cannot be read: ${(cause as Error).message}`;
  return new YardmasterError("BAD_FILE", message, "Give a transcript file that you can read.", { cause });
}

/** A conversation that only received its briefing is not worth remembering. */
export function hasSubstance({ promptCount, filesModified, todos, compactionSummary }: Captured): boolean {
  return promptCount + filesModified.length + todos.length + compactionSummary.length > 0;
}

/** A copy is the same transcript. A subagent's, which shares its parent's id, is not. */
export function isSameTranscript(one: Captured, other: Captured): boolean {
  if (one.platform !== other.platform || one.sessionId !== other.sessionId) return false;
  return one.file === other.file || (one.sessionId !== null && one.startedAt === other.startedAt);
}
