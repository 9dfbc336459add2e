/** The result of a write. `redacted` is there when secrets were replaced, and says how many. */
export type Written<Result> = Result & { redacted?: number };
