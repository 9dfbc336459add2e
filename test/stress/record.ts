// What was asked of the product, and what it answered.

export type Fields = Record<string, unknown>;

export const INTERFACES = ["cli", "batch", "mcp"] as const;
export type Interface = (typeof INTERFACES)[number];

/** What a call must do to one record, if it does anything. */
export interface Effect {
  /** The kind's name in the journal. */
  kind: string;
  /** Left out where the product chooses it. The answer then names it, if there is one. */
  record?: string | undefined;
  /** As they must be afterwards; or, for a removal, as they were. */
  fields?: Fields;
  removes?: boolean;
  /** Text that the body must gain, and lose nothing for. */
  appends?: string;
  /** States of the record in which the call succeeds and changes nothing. */
  already?: Fields[];
}

export interface Request {
  words: string[];
  /** The same request as an MCP tool call, where there is one. */
  tool?: { name: string; arguments: Fields };
  /** A file that the words name. */
  file?: { path: string; content: string };
  /** Upkeep decides for itself what to change, so only the replay holds it to account. */
  effects: Effect[] | "any";
  /** The claim's token, where the call must be refused if that is not the latest. */
  token?: string | undefined;
}

/** The parts of a successful answer that promise something. */
export interface Answer {
  id?: string | undefined;
  token?: string | undefined;
  leaseExpiresAt?: string | null | undefined;
}

export type Outcome =
  | { is: "acknowledged"; answer: Answer }
  | { is: "refused"; code: string; message: string }
  | { is: "unanswered"; stderr: string };

/** An agent makes one call at a time, so the journal's agent and time tell which call wrote an entry. */
export interface Call extends Request {
  agent: string;
  verb: string;
  via: Interface;
  sentAt: number;
  endedAt: number;
  outcome: Outcome;
  fault?: "kill" | "freeze" | undefined;
}

/** Reads the JSON that all three interfaces answer with. */
export function outcomeOf(json: string): Outcome {
  const { error, id, token, leaseExpiresAt } = JSON.parse(json);
  if (error) return { is: "refused", code: error.code, message: error.message };
  return { is: "acknowledged", answer: { id, token, leaseExpiresAt } };
}

export function answerTo({ outcome }: Call): Answer | undefined {
  return outcome.is === "acknowledged" ? outcome.answer : undefined;
}

export function describeCall({ agent, words, via, sentAt }: Call): string {
  return `${agent}'s \`${words.join(" ")}\` (${via}, at ${sentAt})`;
}
