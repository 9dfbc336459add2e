import type { Listing, SearchHit, SearchKind } from "@yardmaster/memory-core";
import type { View } from "./output/view.js";
import { queryArguments, searchFlags } from "./parsing/search-inputs.js";
import { hitTable, indexProgress } from "./present/search.js";
import { YdCommand } from "./yd-command.js";

/** Each command's `search` is the same but for the kinds of record that it looks at. */
export abstract class SearchCommand extends YdCommand<Listing<SearchHit>> {
  static override usage = "QUERY...";
  static override strict = false;
  static override args = queryArguments;
  static override flags = searchFlags;

  /** Undefined for every kind. */
  protected abstract readonly kinds: readonly SearchKind[] | undefined;

  async run(): Promise<Listing<SearchHit>> {
    const { args, flags, rest, memory } = await this.open(this.constructor as typeof SearchCommand);
    const { kind = this.kinds } = flags as { kind?: SearchKind[] };
    return memory.search([args.query, ...rest].join(" "), {
      kinds: kind,
      since: flags.since,
      allProjects: flags["all-projects"],
      limit: flags.limit,
      onProgress: indexProgress(),
    });
  }

  protected present(hits: Listing<SearchHit>): View {
    return hitTable(hits);
  }
}
