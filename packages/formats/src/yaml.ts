import { type Document, type ParseOptions, parseDocument } from "yaml";
import { FormatError, type Place } from "./format-error.js";
import { isTooDeep, tooDeep } from "./nesting.js";

/** Leaves every value as the text that was typed, and syntax errors in the document's `errors`. */
export function parseYaml(text: string, place: Place, options: ParseOptions = {}): Document.Parsed {
  try {
    return parseDocument(text, { schema: "failsafe", prettyErrors: false, logLevel: "error", ...options });
  } catch (error) {
    // The parser recurses once for each level that a line closes.
    throw error instanceof RangeError ? tooDeep(place) : error;
  }
}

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
