import { badInput } from "./limits.js";

/** Milliseconds, or text such as `90s`, `15m`, `1h30m` or `2 days`. Bare digits in text are seconds. */
export type Duration = number | string;
/** A date, or text: a duration from now, `tomorrow`, or an ISO date with an optional time and offset. */
export type Moment = Date | string;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** Later than any real time: the end of the year 9999. */
export const NEVER = 253_402_300_799_000;

const LONGEST_DURATION = 36_500 * DAY;
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(h|hrs?|hours?)$/, HOUR],
  [/^(d|days?)$/, DAY],
  [/^(w|weeks?)$/, 7 * DAY],
];
const AHEAD = /^(\+|in +)/;
const CALENDAR_DATE =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ](\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)?)?$/;

function durationIn(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) * SECOND;
  let total = 0;
  const rest = text.replace(/(\d+(?:\.\d+)?) *([a-z]+) */gy, (_, amount: string, unit: string) => {
    total += Number(amount) * (UNITS.find(([spelling]) => spelling.test(unit))?.[1] ?? Number.NaN);
    return "";
  });
  return rest === "" && text !== "" ? total : Number.NaN;
}

export function parseDuration(what: string, duration: Duration): number {
  const ms = typeof duration === "number" ? duration : durationIn(duration.trim().toLowerCase());
  if (ms >= 0 && ms <= LONGEST_DURATION) return Math.ceil(ms);
  throw badInput(`The ${what} "${duration}" is not a duration.`, "Write it like 90s, 15m, 2h or 3d.");
}

/** Without an offset, the time is local. */
function calendarTime(text: string): number {
  const [, year, month = "", day = "", hour = "0", minutes = ":00", offset = ""] =
    CALENDAR_DATE.exec(text) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  // Date.parse would roll 30 February over into March.
  if (year === undefined || new Date(date).getUTCDate() !== Number(day)) return Number.NaN;
  return Date.parse(`${date}T${hour.padStart(2, "0")}${minutes}${offset.toUpperCase()}`);
}

function startOfDay(now: number, daysAhead: number): number {
  const date = new Date(now);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysAhead).getTime();
}

/** `direction` says whether a duration counts forward from `now` or back, unless it says "in" or "ago". */
export function parseMoment(what: string, moment: Moment, now: number, direction: 1 | -1 = 1): number {
  const time =
    moment instanceof Date ? moment.getTime() : timeIn(moment.trim().toLowerCase(), now, direction);
  if (time >= 0 && time < NEVER) return Math.round(time);
  throw badInput(
    `The ${what} "${moment}" is not a time that can be read one way only.`,
    "Write a duration such as 2h or 3d, or a date such as 2031-03-09 or 2031-03-09T14:00.",
  );
}

function timeIn(text: string, now: number, direction: 1 | -1): number {
  const namedDay = ["yesterday", "today", "tomorrow"].indexOf(text);
  if (namedDay !== -1) return startOfDay(now, namedDay - 1);
  // Bare digits could be seconds, a year or a date.
  if (/^\d{4,}$/.test(text)) return Number.NaN;
  if (text.endsWith(" ago")) return now - durationIn(text.slice(0, -" ago".length));
  if (AHEAD.test(text)) return now + durationIn(text.replace(AHEAD, ""));
  const duration = durationIn(text);
  return Number.isNaN(duration) ? calendarTime(text) : now + direction * duration;
}

export function isoTime(time: number): string;
export function isoTime(time: number | null): string | null;
export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

/** The date in the local time zone, as `YYYY-MM-DD`. */
export function localDay(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
}
