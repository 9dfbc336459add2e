import type { Random } from "../random.js";
import type { Request } from "../record.js";

export const AGENTS = ["agent-a", "agent-b", "agent-c", "agent-d", "agent-e", "agent-f"];

/** What an agent knows as it chooses a request. The lists are short and newest last, so that agents collide. */
export interface Turn {
  agent: string;
  random: Random;
  /** Counts the run's operations. */
  number: number;
  /** A word that no other call uses. */
  mark: string;
  /** A path for a file that the request names. */
  scratchFile: string;
  tasks: readonly string[];
  inReview: readonly string[];
  links: readonly { task: string; dependsOn: string }[];
  /** The agent's own, including those that it has since finished or lost. */
  claims: readonly { id: string; token: string }[];
  reserved: readonly string[];
  inbox: readonly string[];
}

export interface Move {
  weight: number;
  /** Undefined if the agent has nothing yet to do it to. */
  request(turn: Turn): Request | undefined;
}

/** Each value that is given, after its flag. */
export function flags(values: Record<string, string | string[] | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    [value ?? []].flat().flatMap((each) => [`--${name}`, each]),
  );
}
