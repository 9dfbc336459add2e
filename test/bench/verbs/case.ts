import type { Memory } from "../../../packages/memory-core/src/index.js";

/** What differs from one timed call to the next. */
export interface Turn {
  /** A name that no other call uses. */
  id: string;
  /** How many tasks the store began with: `g-0` and so on. */
  size: number;
  /** The project's folder. */
  cwd: string;
}

export type Call = (memory: Memory, turn: Turn) => unknown;

/** One verb, as each interface spells it. In text, `$` stands for the turn's id. */
export interface Case {
  /** Its id in the catalogue, then any words that tell two cases of one verb apart. */
  name: string;
  /** The command's arguments, after the verb. */
  args?: string;
  /** Whether `yd batch` refuses it. */
  alone?: true;
  library?: Call;
  mcp?: [tool: string, input: object];
  /** The payload of a Claude Code hook. Such a case has no command of its own. */
  hook?: object;
  /** Brings about what the verb needs. It is not timed. */
  before?: Call;
}

export function row(name: string, args: string, library: Call, more: Partial<Case> = {}): Case {
  return { name, args, library, ...more };
}

export function verbOf({ name }: Case): string {
  return name.split(" ")[0] as string;
}

export function filledIn<Value>(template: Value, { id }: Turn): Value {
  return JSON.parse(JSON.stringify(template).replaceAll("$", id));
}

/** The cases whose names begin with one of these, such as `tasks/add` or `share`; without any, all. */
export function chosen(cases: readonly Case[], starts: readonly string[] | undefined): Case[] {
  return cases.filter(({ name }) => starts?.some((start) => name.startsWith(start)) ?? true);
}
