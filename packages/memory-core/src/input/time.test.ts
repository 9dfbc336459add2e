import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, isoTime, MINUTE, NEVER, parseDuration, parseMoment, SECOND } from "./time.js";

const BAD_INPUT = expect.objectContaining({ code: "BAD_INPUT" });
const now = new Date(2031, 2, 9, 12).getTime();

describe("parseDuration", () => {
  it.each([
    ["90", 90 * SECOND],
    [90, 90],
    ["250ms", 250],
    ["1h30m", 90 * MINUTE],
    [" 1.5 Hours\r", 90 * MINUTE],
    ["1 week 2 days", 9 * DAY],
  ])("reads %j", (duration, ms) => {
    expect(parseDuration("lease", duration)).toBe(ms);
  });

  it.each(["", "h", "-5s", "1h30", "2 months", "1e3", "999999w", Number.NaN])("refuses %j", (duration) => {
    expect(() => parseDuration("lease", duration)).toThrow(BAD_INPUT);
  });
});

describe("parseMoment", () => {
  it.each([
    ["Tomorrow", new Date(2031, 2, 10)],
    ["2031/4/2", new Date(2031, 3, 2)],
    ["2031-04-02 9:05", new Date(2031, 3, 2, 9, 5)],
    ["2031-04-02T09:05+09:00", new Date("2031-04-02T00:05Z")],
    ["2031-04-02t09:05:30 -0100", new Date("2031-04-02T10:05:30Z")],
  ])("reads %j, in local time unless it has an offset", (text, date) => {
    expect(parseMoment("time", text, now)).toBe(date.getTime());
  });

  it.each([1, -1] as const)("counts a duration in direction %i, unless it says which way", (direction) => {
    const offsets = ["2h", "in 2h", "+2h", "2h ago"].map(
      (text) => parseMoment("time", text, now, direction) - now,
    );
    expect(offsets).toEqual([direction * 2 * HOUR, 2 * HOUR, 2 * HOUR, -2 * HOUR]);
  });

  it.each([
    "",
    "03/04/2031",
    "2031",
    "20310402",
    "2031-02-30",
    "2031-13-01",
    "2031-04-02T25:00",
    "in 2h ago",
  ])("refuses %j", (text) => {
    expect(() => parseMoment("time", text, now)).toThrow(BAD_INPUT);
  });

  it("reads back every time that it prints", () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 0, max: NEVER - 1 }),
        (time) => parseMoment("time", isoTime(time), now) === time,
      ),
    );
  });
});
