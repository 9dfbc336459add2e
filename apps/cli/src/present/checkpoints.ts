import type { InterruptedRestore, MemoryRollback, Restoration } from "@yardmaster/memory-core";
import { type Block, firstOf, plural, section, toned, type View } from "../output/view.js";

export function interruption(interrupted: InterruptedRestore | null): Block | null {
  return (
    interrupted && {
      aside:
        `A restore of ${interrupted.target} was interrupted. Finish it with \`agent-checkpoint restore ${interrupted.target}\`, ` +
        "or go back with `agent-checkpoint undo`.",
    }
  );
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

export function restoration({ id, label, saved, files, memory, headMoved, dryRun }: Restoration): View {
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
    ...memory.kept.map(({ kind, id, reason }) => [`  ${kind} ${id}: ${reason}`]),
  ];
  const commit = (head: { commit: string | null }): string => head.commit?.slice(0, 10) ?? "no commit";
  const closing = [
    headMoved &&
      `Git's HEAD has moved since (${commit(headMoved.from)} to ${commit(headMoved.to)}), and stays where it is.`,
    saved && `The state before is saved as ${saved}; \`agent-checkpoint undo\` brings it back.`,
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
    ...section("Kept as they are", firstOf(keptLines, 50)),
    ...(closing.length > 0 ? ["", ...closing] : []),
  ];
}
