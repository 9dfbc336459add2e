import { FormatError, type Place } from "./format-error.js";

/** Far more than any real record has, and far less than overflows the stack of code that walks one. */
export const MOST_LEVELS = 100;

/** A value that contains itself, as a YAML alias can make it, is too deep as well. */
export function isTooDeep(value: unknown, levelsLeft = MOST_LEVELS): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levelsLeft === 0 || Object.values(value).some((inner) => isTooDeep(inner, levelsLeft - 1));
}

export function tooDeep(place: Place): FormatError {
  return new FormatError(
    place,
    `A value is nested over ${MOST_LEVELS} levels deep.`,
    "Flatten it, or remove it.",
  );
}
