import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { readTranscript, type TranscriptDigest, type TranscriptState } from "@yardmaster/formats/transcripts";
import { systemCode, YardmasterError } from "../errors.js";
import { isWithin } from "../project/memory-folder.js";
import type { Setting } from "../session.js";
import { type Bookmark, readBookmark } from "./bookmarks.js";
import type { Captured } from "./records.js";
import { BRIEFING_SIGNATURE } from "./signature.js";

const LARGEST_BRIEFING_ONLY = 2 ** 20;

export interface Capture extends Pick<TranscriptDigest, "skipped" | "context" | "compactions"> {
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
  const filesModified = namesInWorkspace(setting, cwd, digest.filesModified);
  return {
    captured: { ...kept, filesModified, file },
    skipped,
    context,
    compactions: digest.compactions,
    state,
    earlier,
  };
}

/** A path outside the workspace stays as it was spelled, perhaps on another system. */
function namesInWorkspace({ workspace }: Setting, cwd: string | null, files: readonly string[]): string[] {
  const folder = cwd ?? workspace.path;
  // The agent may have reached its folder through a link.
  const realFolder = existsSync(folder) ? realpathSync.native(folder) : folder;
  return files.map((spelled) => {
    const path = isAbsolute(spelled) ? spelled : join(folder, spelled);
    const real = path.startsWith(folder + sep) ? realFolder + path.slice(folder.length) : path;
    return isAbsolute(real) && isWithin(workspace.path, real)
      ? relative(workspace.path, real).replaceAll(sep, "/")
      : spelled;
  });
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
export function hasSubstance({
  promptCount,
  filesModified,
  todos,
  compactionSummary,
  toolCalls,
  file,
}: Captured): boolean {
  if (promptCount + filesModified.length + todos.length + compactionSummary.length > 0) return true;
  if (Object.keys(toolCalls).length === 0) return false;
  // Tool calls with no prompt are a subagent's work, unless they fetched the briefing.
  return statSync(file).size > LARGEST_BRIEFING_ONLY || !readFileSync(file).includes(BRIEFING_SIGNATURE);
}
