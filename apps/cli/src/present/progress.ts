import type { Progress } from "@yardmaster/memory-core";
import { firstOf, plural, section, toned, type View } from "../output/view.js";
import { stateCell } from "./tasks.js";

const BAR_WIDTH = 24;
const LONGEST_PATH = 12;

export function progressReport(progress: Progress): View {
  const { total, counts, percentDone, claims, failed, stuck, criticalPath } = progress;
  if (total === 0) return ['No tasks yet. Add one with `agent-tasks add "TITLE"`.'];
  const filled = Math.floor((BAR_WIDTH * percentDone) / 100);
  const tally = Object.entries({
    ready: progress.ready,
    claimed: counts.claimed,
    "in review": counts.review,
    blocked: progress.blocked,
    deferred: progress.deferred,
    failed: counts.failed,
    cancelled: counts.cancelled,
  }).flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []));
  const path = [...criticalPath];
  if (path.length > LONGEST_PATH) path.splice(LONGEST_PATH / 2, path.length - LONGEST_PATH, "…");

  const held = claims.map((task) => [
    task.id,
    stateCell(task),
    task.assignee ?? "",
    { time: task.leaseExpiresAt ?? "" },
    task.title,
  ]);
  return [
    [
      toned("good", "█".repeat(filled)),
      toned("faint", "░".repeat(BAR_WIDTH - filled)),
      ` ${counts.done} of ${total - counts.cancelled} done (${percentDone}%)`,
    ],
    tally.length > 0 && tally.join(", "),
    ...section(
      "Claimed",
      held.length > 0 ? [{ columns: ["id", "state", "holder", "lease ends", "title"], rows: held }] : [],
    ),
    counts.review > 0 && toned("faint", "\n`agent-tasks list --status review` shows what awaits approval."),
    ...section(
      "Failed",
      firstOf(
        failed.map(({ id, title, result }) => [
          `  ${id}: ${title}`,
          toned("faint", result ? ` (${result.slice(-200)})` : ""),
        ]),
      ),
    ),
    ...section(
      "Stuck",
      firstOf(stuck.map(({ id, cause, wayOut }) => [`  ${id}: ${cause}. `, toned("faint", wayOut)])),
    ),
    ...section(
      `Critical path (${plural(criticalPath.length, "task")})`,
      path.length > 1 ? [`  ${path.join(" -> ")}`] : [],
    ),
  ];
}
