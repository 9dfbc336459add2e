import type { Listing, Pitfall } from "@yardmaster/memory-core";
import { badInput } from "@yardmaster/memory-core/app-support";
import { toned, type View } from "../../output/view.js";
import { limit, names, optionalArgument, text, value } from "../../parsing/inputs.js";
import { pitfallInFull } from "../../present/knowledge.js";
import { YdCommand } from "../../yd-command.js";

export default class PitfallCommand extends YdCommand<Pitfall | Listing<Pitfall>> {
  static override summary = "Record a problem with its solution, or list those recorded.";
  static override examples = [
    'agent-knowledge pitfall "Tests hang on CI" "Close the pool in afterAll" --tag tests --module db',
    "agent-knowledge pitfall --module db",
  ];
  static override args = {
    problem: text(optionalArgument("What went wrong. Without it, they are listed.")),
    solution: text(optionalArgument("What fixed it.")),
  };
  static override flags = {
    tag: names("TAG", "Its tags, or the one to list.", ["tags"]),
    module: value("NAME", "Its module, or the one to list."),
    limit: limit(100),
  };

  async run(): Promise<Pitfall | Listing<Pitfall>> {
    const { args, flags, memory } = await this.open(PitfallCommand);
    const { tag: tags = [], module, limit } = flags;
    const { problem, solution } = args;
    if (solution === undefined && (problem ?? "list") === "list") {
      if (tags.length > 1) throw badInput("Pitfalls are listed by one tag at a time.", "Give one --tag.");
      return memory.knowledge.pitfalls({ tag: tags[0], module, limit });
    }
    if (problem === undefined || solution === undefined)
      throw badInput("A pitfall is a problem and its solution.", "Give the two, each in quotes.");
    return memory.knowledge.addPitfall({ problem, solution, tags, module });
  }

  protected present(result: Pitfall | Listing<Pitfall>): View {
    if (!("items" in result)) return [["Recorded ", toned("strong", result.id), "."]];
    return result.items.length === 0
      ? [{ aside: "No pitfalls to list." }]
      : result.items.flatMap(pitfallInFull);
  }
}
