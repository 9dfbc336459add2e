import { DAY, HOUR, MINUTE, SECOND } from "@yardmaster/memory-core/app-support";

const UNITS = [
  [DAY, "d"],
  [HOUR, "h"],
  [MINUTE, "m"],
] as const;

/** In the largest unit of which there are two. */
export function shortDuration(ms: number): string {
  const [size, unit] = UNITS.find(([length]) => ms >= 2 * length) ?? [SECOND, "s"];
  return `${Math.round(ms / size)}${unit}`;
}
