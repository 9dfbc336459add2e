import type { Memory } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import { z } from "zod";

export interface Tool {
  name: string;
  description: string;
  input: z.ZodObject;
  /** `reads` changes nothing; `adds` changes nothing that was there; `destroys` may replace or remove. */
  effect: "reads" | "adds" | "destroys";
  /** Text is passed on as it is, and anything else as JSON. */
  run(memory: Memory, input: never, signal: AbortSignal): Promise<object | string>;
}

export function tool<Shape extends z.ZodRawShape>(definition: {
  name: string;
  description: string;
  effect: Tool["effect"];
  input: Shape;
  run(memory: Memory, input: z.infer<z.ZodObject<Shape>>, signal: AbortSignal): Promise<object | string>;
}): Tool {
  return { ...definition, input: z.strictObject(definition.input) };
}

export const text = z.string().optional();
export const texts = z.array(z.string()).optional();
export const flag = z.boolean().optional();
export const whole = z.number().int().nonnegative().optional();
/** `offset` counts items in a list, and characters in a long text. */
export const paging = { limit: whole, offset: whole };

/** For an argument that only some of a tool's actions need. */
export function needed<Input extends { action?: string }, Key extends keyof Input & string>(
  input: Input,
  key: Key,
): NonNullable<Input[Key]> {
  const value = input[key];
  if (value === undefined || value === null)
    throw badInput(`The action ${input.action} needs "${key}".`, `Call it again with ${key}.`);
  return value;
}
