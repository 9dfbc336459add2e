import type { Memory } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import { z } from "zod";

export interface Tool {
  name: string;
  description: string;
  input: z.ZodObject;
  /** For a tool that has actions: the arguments that each one takes. */
  actions?: Record<string, readonly string[]>;
  /** `reads` changes nothing; `adds` changes nothing that was there; `destroys` may replace or remove. */
  effect: "reads" | "adds" | "destroys";
  /** Text is passed on as it is, and anything else as JSON. */
  run(memory: Memory, input: never): Promise<object | string>;
}

interface Definition<Shape, Input> extends Pick<Tool, "name" | "description" | "effect"> {
  input: Shape;
  run(memory: Memory, input: Input): Promise<object | string>;
}

export function tool<Shape extends z.ZodRawShape>(
  definition: Definition<Shape, z.infer<z.ZodObject<Shape>>>,
): Tool {
  return { ...definition, input: z.strictObject(definition.input) };
}

/** A tool that takes an `action`. Its schema says which arguments go with each. */
export function toolWithActions<Shape extends z.ZodRawShape, Action extends string>(
  definition: Definition<Shape, z.infer<z.ZodObject<Shape>> & { action: NoInfer<Action> }> & {
    actions: Record<Action, readonly NoInfer<keyof Shape & string>[]>;
  },
): Tool {
  const usage = Object.entries<readonly string[]>(definition.actions).map(
    ([name, takes]) => `${name}(${takes.join(", ")})`,
  );
  const action = z.enum(Object.keys(definition.actions)).describe(usage.join(" "));
  return { ...definition, input: z.strictObject({ action, ...definition.input }) };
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
