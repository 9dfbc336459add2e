import { searchKinds } from "@yardmaster/memory-core/app-support";
import { names, suggesting } from "../../parsing/inputs.js";
import { searchFlags } from "../../parsing/search-inputs.js";
import { SearchCommand } from "../../search-command.js";

export default class ContextSearchCommand extends SearchCommand {
  static override summary = "Search everything in the memory.";
  static override examples = [
    'agent-context search "why did we drop the cache?"',
    "agent-context search OPS-42 --kind task,message --since 7d",
  ];
  static override flags = {
    kind: suggesting(names("KIND", `Only records of these kinds: ${searchKinds().join(", ")}.`), searchKinds),
    ...searchFlags,
  };

  protected readonly kinds = undefined;
}
