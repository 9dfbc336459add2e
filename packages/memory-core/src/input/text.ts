import { YardmasterError } from "../errors.js";
import { containsSecret } from "../secrets/redact.js";
import { badInput, MAX_NAME_LENGTH, MAX_TEXT_BYTES, textTooLarge } from "./limits.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROL_CHARACTER = /[\u0000-\u001f\u007f-\u009f]/;

export function checkText(what: string, text: string): void {
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw textTooLarge(what);
  refuseBinary(what, text);
}

export function refuseBinary(what: string, text: string): void {
  if (text.includes("\0")) {
    throw badInput(`The ${what} holds a NUL character, so it is not text.`, "Pass UTF-8 text.");
  }
}

/** Returns the text without surrounding white space, and refuses a blank one. */
export function requireText(what: string, text: string): string {
  const trimmed = typeof text === "string" ? text.trim() : "";
  if (trimmed === "") throw badInput(`The ${what} is empty.`, `Give the ${what} as text.`);
  return trimmed;
}

/** Ids, topics and other names are never rewritten, so an unfit one is refused. */
export function checkName(what: string, name: string): string {
  requireText(what, name);
  if (name.length > MAX_NAME_LENGTH && [...name.slice(0, 2 * MAX_NAME_LENGTH + 1)].length > MAX_NAME_LENGTH) {
    throw new YardmasterError(
      "LIMIT_EXCEEDED",
      `The ${what} is over the limit of ${MAX_NAME_LENGTH} characters.`,
      `Choose a shorter ${what}.`,
    );
  }
  checkPath(what, name);
  return name;
}

/** Like {@link checkName}, for paths, which may be longer. */
export function checkPath(what: string, path: string): void {
  if (containsSecret(path)) {
    throw new YardmasterError(
      "SECRET_IN_NAME",
      `The ${what} looks like it holds a secret, so nothing was stored.`,
      `Choose another ${what}.`,
    );
  }
  if (CONTROL_CHARACTER.test(path)) {
    throw badInput(
      `The ${what} ${JSON.stringify(path)} holds a control character.`,
      "Remove it. A trailing \\r comes from a file with Windows line endings.",
    );
  }
}

/** Checks labels or tags, and drops blanks and repeats. */
export function checkNames(what: string, names: readonly string[]): string[] {
  const trimmed = names.map((name) => name.trim()).filter((name) => name !== "");
  return [...new Set(trimmed)].map((name) => checkName(what, name));
}

export { oneLine } from "@yardmaster/formats/one-line";
