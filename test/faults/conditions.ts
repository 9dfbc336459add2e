import { join } from "node:path";

type Variables = Record<string, string>;

function preloading(name: string): Variables {
  return { NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "preloads", name))}` };
}

/** The variables under which a command's clock is off by this much. */
export function clockShiftedBy(ms: number): Variables {
  return { ...preloading("shift-clock.cjs"), SHIFT_MS: String(ms) };
}

/** The variables under which a command is killed before its `step`-th rename within `folder`, counting from 1. */
export function killedAtStep(step: number, folder: string): Variables {
  return { ...preloading("kill-at-step.cjs"), KILL_AT: String(step), KILL_UNDER: folder };
}

/** The variables under which the disk is full for the files whose paths match, and for no others. */
export function noRoomFor(paths: RegExp): Variables {
  return { ...preloading("no-room.cjs"), NO_ROOM_FOR: paths.source };
}
