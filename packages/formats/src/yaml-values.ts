import type { Document } from "yaml";
import { FormatError, type Place } from "./format-error.js";
import { isTooDeep, tooDeep } from "./nesting.js";

/** A document's keys and values. Parsing leaves aliases unchecked, so this is where a bad one shows. */
export function valuesIn(document: Document, place: Place): Record<string, unknown> {
  let values: unknown;
  try {
    values = document.toJS();
  } catch (error) {
    throw new FormatError(
      place,
      `Its YAML cannot be read: ${(error as Error).message}.`,
      "A value that starts with * needs quotes.",
    );
  }
  if (isTooDeep(values)) throw tooDeep(place);
  return typeof values === "object" ? { ...values } : {};
}
