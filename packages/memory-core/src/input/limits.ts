import { YardmasterError } from "../errors.js";

export const MAX_TEXT_BYTES = 8 * 2 ** 20;
export const MAX_NAME_LENGTH = 200;
export const MAX_IMPORT_BYTES = 2 ** 30;

export function textTooLarge(what: string): YardmasterError {
  return new YardmasterError(
    "LIMIT_EXCEEDED",
    `The ${what} is over the limit of 8 MiB.`,
    "Keep large content in a file and store its path.",
  );
}

export function badInput(message: string, hint: string): YardmasterError {
  return new YardmasterError("BAD_INPUT", message, hint);
}
