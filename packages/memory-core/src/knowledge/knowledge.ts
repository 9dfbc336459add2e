import type { FromFiles } from "../documents/types.js";
import type { Limited, Listing } from "../input/listing.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import type {
  Forgotten,
  KnowledgeEntry,
  KnowledgeFilter,
  KnowledgeVersion,
  NewPitfall,
  Pitfall,
  PitfallFilter,
  SavedEntry,
  SetOptions,
} from "./types.js";

/** What is known, by topic. Each entry is also a Markdown file, and edits to it are taken in before it is read. */
export class Knowledge {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** Adds to a topic, or starts it. Without text, it changes only what the options give, and makes the entry fresh. */
  async set(
    topic: string,
    text: string | undefined,
    options: SetOptions = {},
  ): Promise<FromFiles<Written<SavedEntry>>> {
    return (await import("./set.js")).setEntry(this.#session, topic, text, options);
  }

  async get(topic: string, options: { version?: number } = {}): Promise<FromFiles<KnowledgeEntry>> {
    return (await import("./queries.js")).getEntry(this.#session, topic, options.version);
  }

  /** The pinned entries, then the latest: 100 unless `limit` says otherwise. */
  async list(filter: KnowledgeFilter = {}): Promise<FromFiles<Listing<KnowledgeEntry>>> {
    return (await import("./queries.js")).listEntries(this.#session, filter);
  }

  /** An entry's versions and who wrote them, newest first: 20 unless `limit` says otherwise. */
  async history(topic: string, options: Limited = {}): Promise<Listing<KnowledgeVersion>> {
    return (await import("./queries.js")).entryHistory(this.#session, topic, options);
  }

  /** Hides an entry or a pitfall. With `purge`, erases it for good. */
  async forget(id: string, options: { purge?: boolean } = {}): Promise<FromFiles<Forgotten>> {
    const { forget, purge } = await import("./forget.js");
    return (options.purge ? purge : forget)(this.#session, id);
  }

  /** Brings back what was forgotten. */
  async remember(id: string): Promise<FromFiles<Forgotten>> {
    return (await import("./forget.js")).remember(this.#session, id);
  }

  async addPitfall(pitfall: NewPitfall): Promise<Written<Pitfall>> {
    const { addPitfall } = await import("./pitfalls.js");
    return this.#session.write((tx) => addPitfall(tx, pitfall));
  }

  async pitfalls(filter: PitfallFilter = {}): Promise<Listing<Pitfall>> {
    const { listPitfalls } = await import("./pitfalls.js");
    return this.#session.read((reader) => listPitfalls(reader, filter));
  }
}
