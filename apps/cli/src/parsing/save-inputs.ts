import type { InferredFlags } from "@oclif/core/interfaces";
import type { SaveOptions } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import { text, value, values } from "./inputs.js";

/** Spaces around it leave names such as `std::vector` alone. */
const SEPARATOR = /\s+::\s+/;

export const saveFlags = {
  session: value("FILE", "The transcript to read; your own by default."),
  summary: text(value("TEXT", "What happened, in your own words.")),
  decision: values("TEXT", 'A decision for the log: "[TOPIC :: ]DECISION :: REASONING".'),
  pitfall: values("TEXT", 'A problem and what fixed it: "PROBLEM :: SOLUTION".'),
  next: values("TEXT", "A next step.", ["next-step"]),
  finished: values("TEXT", "A piece of finished work.", ["done"]),
  file: values("PATH", "A changed file that the transcript does not show.", ["files"]),
  module: value("NAME", "The module that the work belongs to."),
};

export function saveOptionsOf(flags: Omit<InferredFlags<typeof saveFlags>, "json">): SaveOptions {
  return {
    session: flags.session,
    summary: flags.summary,
    decisions: flags.decision?.map((given) => {
      const [reasoning = "", decision = "", topic] = partsOf(
        "decision",
        given,
        3,
        "DECISION :: REASONING",
      ).reverse();
      return { topic, decision, reasoning };
    }),
    pitfalls: flags.pitfall?.map((given) => {
      const [problem = "", solution = ""] = partsOf("pitfall", given, 2, "PROBLEM :: SOLUTION");
      return { problem, solution };
    }),
    nextSteps: flags.next,
    finished: flags.finished,
    files: flags.file,
    module: flags.module,
  };
}

function partsOf(flag: string, given: string, most: number, form: string): string[] {
  const parts = given.split(SEPARATOR);
  if (parts.length >= 2 && parts.length <= most) return parts;
  throw badInput(
    `A --${flag} has ${parts.length === 1 ? "no" : "too many"} " :: " between its parts.`,
    `Write it like --${flag} "${form}".`,
  );
}
