import { FormatError, type Place, quote } from "./format-error.js";

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** Typed access to a JSON object. A null or empty field counts as absent, and a wrong type is an error. */
export class JsonFields {
  readonly place: Place;
  readonly #values: Record<string, unknown>;
  readonly #read = new Set<string>();

  constructor(value: unknown, place: Place, what: string) {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      throw new FormatError(
        place,
        `${what} is not a JSON object.`,
        "Correct the line, or export the file again.",
      );
    }
    this.#values = value as Record<string, unknown>;
    this.place = place;
  }

  text(name: string): string | undefined {
    const value = this.#take(name);
    return value === undefined ? undefined : this.#asText(name, value);
  }

  requiredText(name: string): string {
    const text = this.text(name);
    if (text?.trim()) return text;
    throw new FormatError(this.place, `"${name}" is missing or empty.`, "Add it, or remove the line.");
  }

  flag(name: string): boolean {
    const value = this.#take(name) ?? false;
    if (typeof value === "boolean") return value;
    throw this.#wrongType(name, "true or false");
  }

  texts(name: string): string[] {
    return this.#list(name).map((item) => this.#asText(name, item));
  }

  objects(name: string): JsonFields[] {
    return this.#list(name).map((item) => new JsonFields(item, this.place, `An entry of "${name}"`));
  }

  /** An ISO 8601 time in epoch milliseconds. One without an offset is UTC, on every machine. */
  time(name: string): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const [, day = "", clock = "00:00", offset = "Z"] = ISO_TIME.exec(text.trim()) ?? [];
    const time = Date.parse(`${day}T${clock}${offset.toUpperCase()}`);
    // Date.parse rolls 30 February over into March.
    if (day && !Number.isNaN(time) && new Date(day).getUTCDate() === Number(day.slice(8))) return time;
    throw new FormatError(
      this.place,
      `"${name}" is not an ISO 8601 time: ${quote(text)}.`,
      "Write it like 2026-01-31T09:30:00Z.",
    );
  }

  /** The fields that hold something and that nobody has asked for. */
  unread(): [name: string, value: unknown][] {
    return Object.entries(this.#values).filter(
      ([name, value]) => !this.#read.has(name) && value !== null && value !== "",
    );
  }

  #take(name: string): unknown {
    this.#read.add(name);
    const value = this.#values[name];
    return value === null || value === "" ? undefined : value;
  }

  #list(name: string): unknown[] {
    const value = this.#take(name) ?? [];
    if (Array.isArray(value)) return value;
    throw this.#wrongType(name, "a list");
  }

  #asText(name: string, value: unknown): string {
    if (typeof value === "string" || Number.isSafeInteger(value)) return String(value);
    throw this.#wrongType(name, "text");
  }

  #wrongType(name: string, expected: string): FormatError {
    return new FormatError(
      this.place,
      `"${name}" must hold ${expected}.`,
      "Correct the line, or export the file again.",
    );
  }
}
