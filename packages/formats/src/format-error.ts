/** Where in a file something stands. Lines count from 1. */
export interface Place {
  file: string;
  line?: number;
}

/** A file that cannot be read. `message` is the cause alone and `hint` a next step. */
export class FormatError extends Error {
  override readonly name = "FormatError";
  readonly file: string;
  readonly line?: number;
  readonly hint: string;

  constructor(place: Place, message: string, hint: string) {
    super(message);
    this.file = place.file;
    this.line = place.line;
    this.hint = hint;
  }
}

/** A value from a file, made short and single-line for a message. */
export function quote(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
}
