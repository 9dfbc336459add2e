import type { InterruptedRestore, MemoryRollback, Restoration } from "@yardmaster/memory-core";
import { shellWord } from "@yardmaster/memory-core/app-support";
import { type Block, firstOf, plural, section, toned, type View } from "../output/view.js";

export function interruption(interrupted: InterruptedRestore | null): Block | null {
  if (interrupted === null) return null;
  const { target, options } = interrupted;
  const words = [
    target,
    ...(options.paths ?? []).map((path) => shellWord(path.startsWith("-") ? `./${path}` : path)),
    ...(options.only ? ["--only", options.only] : []),
    ...(options.all ? ["--all"] : []),
  ];
  const where = options.paths ? " at the top of the workspace" : "";
  return {
    aside:
      `A restore of ${target} has not finished. If it was interrupted, finish it with ` +
      `\`agent-checkpoint restore ${words.join(" ")}\`${where}, or go back with \`agent-checkpoint undo\`.`,
  };
}

function wayBack({ saved, undoTo }: Restoration): string | null {
  if (saved === null) return null;
  const effect = saved === undoTo ? "brings it back" : `goes back to ${undoTo}, from before the interruption`;
  return `The state before is saved as ${saved}; \`agent-checkpoint undo\` ${effect}.`;
}

export function spelledReason(reason: string): string {
  return reason === "too-large" ? "over 100 MiB" : reason.replaceAll("-", " ");
}

export function memoryLines({ reversed }: MemoryRollback): View {
  return firstOf(
    reversed.map(({ kind, id, change }) => [`  ${kind} ${id}: ${change}`]),
    50,
  );
}

export function keptRecordLines({ kept }: MemoryRollback): Block[] {
  return kept.map(({ kind, id, reason }) => [`  ${kind} ${id}: ${reason}`]);
}

export function restoration(result: Restoration): View {
  const { id, label, files, memory, headMoved, dryRun } = result;
  const counts = [
    `${plural(files.written.length, "file")} written`,
    `${files.removed.length} removed`,
    `${plural(memory.reversed.length, "record")} reversed`,
  ];
  const fileLines = [
    ...files.removed.map((path) => [`  remove ${path}`]),
    ...files.written.map((path) => [`  write  ${path}`]),
  ];
  const keptLines = [
    ...files.kept.map(({ path, reason }) => [`  ${path}: ${spelledReason(reason)}`]),
    ...keptRecordLines(memory),
  ];
  const commit = (head: { commit: string | null }): string => head.commit?.slice(0, 10) ?? "no commit";
  const closing = [
    headMoved &&
      `Git's HEAD has moved since (${commit(headMoved.from)} to ${commit(headMoved.to)}), and stays where it is.`,
    wayBack(result),
  ].filter((line) => line !== null);
  return [
    [
      dryRun ? "Would restore " : "Restored ",
      toned("strong", id),
      label ? ` (${label})` : "",
      `: ${counts.join(", ")}.`,
    ],
    ...section("Files", firstOf(fileLines, dryRun ? fileLines.length : 50)),
    ...section("Memory", memoryLines(memory)),
    ...section("Kept", firstOf(keptLines, 50)),
    ...(closing.length > 0 ? ["", ...closing] : []),
  ];
}
