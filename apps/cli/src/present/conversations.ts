import type { SavedConversation, Schedule } from "@yardmaster/memory-core";
import { plural, toned, type View } from "../output/view.js";

export function savedConversation(saved: SavedConversation): View {
  const { id, changed, file, promptCount, filesModified, finished, pending, decisions } = saved;
  if (id === null) return ["Nothing to save: the transcript holds no prompt and no work."];
  if (!changed) return [["Conversation ", toned("strong", id), " has nothing new."]];
  const counts = [
    plural(promptCount, "prompt"),
    `${plural(filesModified.length, "file")} changed`,
    plural(decisions.length, "decision"),
    `${finished.length} finished`,
    `${pending.length} pending`,
  ];
  return [
    ["Saved conversation ", toned("strong", id), `: ${counts.join(", ")}.`],
    file !== null && toned("faint", file),
  ];
}

/** What a save left out. */
export function passedOver({ skipped, candidates }: SavedConversation): string[] {
  const parts = [
    skipped.unknownRecords > 0 && `${plural(skipped.unknownRecords, "record")} of an unknown type`,
    skipped.unreadableLines > 0 && plural(skipped.unreadableLines, "unreadable line"),
    skipped.halfWrittenLine && "a half-written last line",
  ].filter(Boolean);
  return [
    parts.length > 0 && `Passed over ${parts.join(", ")}.`,
    candidates.length > 0 &&
      `Saved without a transcript, as several could be meant: ${candidates.join(", ")}. Name one with --session FILE.`,
  ].filter((remark) => remark !== false);
}

export function scheduleView({ lines, log, changed }: Schedule): View {
  if (lines.length === 0)
    return [changed ? "Removed this memory's lines from the crontab." : "Nothing was scheduled."];
  return [changed ? "Scheduled:" : "Already scheduled:", ...lines, toned("faint", `Log: ${log}`)];
}
