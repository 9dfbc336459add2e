import type { FeedItem, Message, StateSummary } from "@yardmaster/memory-core";
import { type Block, type Cell, indented, toned, type View } from "../output/view.js";

export function stateTable(states: readonly StateSummary[]): Block {
  const rows = states.map(({ id, version, updatedAt, bytes, archived }) => [
    id,
    String(version),
    { time: updatedAt },
    String(bytes),
    archived ? "archived" : "",
  ]);
  return { columns: ["agent", "version", "updated", "bytes", "state"], rows };
}

export function messageInFull({ id, from, to, thread, createdAt, text, acknowledgedBy }: Message): View {
  const remarks = [
    thread !== id && `thread ${thread}`,
    acknowledgedBy.length > 0 ? `read by ${acknowledgedBy.join(", ")}` : "unread",
  ];
  return [
    [
      toned("strong", id),
      ` ${from} to ${to}, `,
      { time: createdAt },
      toned("faint", ` (${remarks.filter(Boolean).join("; ")})`),
    ],
    indented(text),
  ];
}

export function feedLine({ at, agent, action, kind, record, summary }: FeedItem): Cell[] {
  return [
    { time: at },
    `  ${agent}  ${action} ${kind} `,
    toned("strong", record),
    summary === "" ? "" : `: ${summary}`,
  ];
}
