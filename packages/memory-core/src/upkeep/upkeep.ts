import type { FromFiles } from "../documents/types.js";
import type { Limited, Listing } from "../input/listing.js";
import type { Session } from "../session.js";
import type {
  Finding,
  MemoryStats,
  PruneReport,
  UndoneUpkeep,
  UpkeepOptions,
  UpkeepReport,
  UpkeepVerb,
} from "./types.js";

type Report = Promise<FromFiles<UpkeepReport>>;

/** Keeps the memory small and current. Each call that changes it is one step, which `undo` takes back. */
export class Upkeep {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  async stats(): Promise<FromFiles<MemoryStats>> {
    return (await import("./stats.js")).statsOf(this.#session);
  }

  /** What needs someone's judgement: 100 findings unless `limit` says otherwise. */
  async review(options: Limited = {}): Promise<FromFiles<Listing<Finding>>> {
    return (await import("./review.js")).review(this.#session, options);
  }

  /** Puts old conversations, daily notes, finished tasks and messages to many out of view. */
  archive(options: UpkeepOptions = {}): Report {
    return this.#run("archive", options);
  }

  /** Moves the older history of long entries to their archive. */
  summarize(options: UpkeepOptions = {}): Report {
    return this.#run("summarize", options);
  }

  /** Merges true duplicates, and suggests the rest. */
  dedupe(options: UpkeepOptions = {}): Report {
    return this.#run("dedupe", options);
  }

  /** Drops empty records and dead reservations, and deletes the files that nothing refers to. */
  async prune(options: UpkeepOptions = {}): Promise<FromFiles<PruneReport>> {
    const { dropLeftovers } = await import("./leftovers.js");
    const leftovers = await dropLeftovers(this.#session, options.dryRun === true);
    return { ...(await this.#run("prune", options)), ...leftovers };
  }

  /** All of the above that can be undone, as one step. */
  maintain(options: UpkeepOptions = {}): Report {
    return this.#run("maintain", options);
  }

  /** Takes back the latest step. Calling it again goes further back. */
  async undo(options: UpkeepOptions = {}): Promise<UndoneUpkeep> {
    return (await import("./undo.js")).undoUpkeep(this.#session, options);
  }

  async #run(verb: UpkeepVerb, options: UpkeepOptions): Report {
    return (await import("./run.js")).runUpkeep(this.#session, verb, options);
  }
}
