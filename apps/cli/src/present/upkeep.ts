import type {
  Finding,
  Listing,
  MemoryStats,
  PruneReport,
  UndoneUpkeep,
  UpkeepReport,
} from "@yardmaster/memory-core";
import { mention } from "@yardmaster/memory-core/app-support";
import { firstOf, plural, section, type View } from "../output/view.js";
import { keptRecordLines, memoryLines } from "./checkpoints.js";

function size(bytes: number): string {
  return bytes < 2 ** 20 ? `${(bytes / 2 ** 10).toFixed(1)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

export function upkeepReport({ items, suggestions, dryRun }: UpkeepReport): View {
  const changes = plural(items.length, "change");
  const outcome = dryRun
    ? `Would make ${changes}.`
    : `Made ${changes}; \`agent-optimize undo\` takes that back.`;
  return [
    items.length === 0 ? "No record needs changing." : outcome,
    ...firstOf(
      items.map(({ action, kind, id, detail }) => [`  ${action} ${kind} ${id}: ${detail}`]),
      50,
    ),
    ...section(
      "For you to judge",
      firstOf(suggestions.map(({ kind, id, detail }) => [`  ${kind} ${id}: ${detail}`])),
    ),
  ];
}

export function pruneReport(report: PruneReport): View {
  const { logs, bytesFreed, dryRun } = report;
  return [
    ...upkeepReport(report),
    logs.length > 0 &&
      `${dryRun ? "Would delete" : "Deleted"} ${plural(logs.length, "orphaned log")} for good.`,
    bytesFreed > 0 && `Freed ${size(bytesFreed)} that no checkpoint used.`,
  ];
}

export function undoneUpkeep(undone: UndoneUpkeep): View {
  const { verb, at, agent, reversed, dryRun } = undone;
  return [
    [
      `${dryRun ? "Would undo" : "Undid"} ${verb} (${agent}, `,
      { time: at },
      `): ${plural(reversed.length, "record")}.`,
    ],
    ...memoryLines(undone),
    ...section("Kept", firstOf(keptRecordLines(undone), 50)),
  ];
}

export function memoryStats({ kinds, bytes, tokens, stale, diskBytes }: MemoryStats): View {
  const rows = kinds.map((kind) => [
    kind.id,
    `${kind.active}`,
    `${kind.archived}`,
    size(kind.bytes),
    `${kind.tokens}`,
  ]);
  return [
    { columns: ["KIND", "ACTIVE", "ARCHIVED", "TEXT", "TOKENS"], rows },
    `${size(bytes)} of text, about ${plural(tokens, "token")}; ${size(diskBytes)} on disk.`,
    stale.length > 0 && [`${stale.length} stale: ${mention(stale)}`],
  ];
}

export function findingTable({ items, total }: Listing<Finding>): View {
  if (total === 0) return [{ aside: "Nothing needs a look." }];
  return [
    {
      columns: ["ISSUE", "KIND", "ID", "DETAIL"],
      rows: items.map(({ issue, kind, id, detail }) => [issue, kind, id, detail]),
    },
    total > items.length && { aside: `And ${total - items.length} more; --limit 0 lists them all.` },
  ];
}
