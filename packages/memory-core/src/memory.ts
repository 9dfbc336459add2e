import { Checkpoints } from "./checkpoints/checkpoints.js";
import { Context } from "./context/context.js";
import { Conversations } from "./conversations/conversations.js";
import { Decisions } from "./decisions/decisions.js";
import type { Checkup, CheckupOptions } from "./doctor/types.js";
import type { FromFiles } from "./documents/types.js";
import { Handoffs } from "./handoffs/handoffs.js";
import { Hooks } from "./hooks/hooks.js";
import type { Listing } from "./input/listing.js";
import { Knowledge } from "./knowledge/knowledge.js";
import { namedCaller } from "./project/caller.js";
import type { Caller, MemoryLocation } from "./project/types.js";
import type { SearchHit, SearchOptions } from "./search/types.js";
import type { Session } from "./session.js";
import { Setup } from "./setup/setup.js";
import { Share } from "./share/share.js";
import { Tasks } from "./tasks/tasks.js";
import type { ExportReport, ExportSink } from "./transfer/export/types.js";
import type { SyncOptions, SyncReport } from "./transfer/sync/types.js";
import type { FoundSource, ImportOptions, ImportReport } from "./transfer/types.js";
import { Upkeep } from "./upkeep/upkeep.js";
import type { Written } from "./written.js";

/** One project's memory, as one caller uses it. Failures are thrown as `YardmasterError`. */
export class Memory {
  readonly tasks: Tasks;
  readonly share: Share;
  readonly decisions: Decisions;
  readonly knowledge: Knowledge;
  readonly context: Context;
  readonly hooks: Hooks;
  readonly checkpoints: Checkpoints;
  readonly handoffs: Handoffs;
  readonly conversations: Conversations;
  readonly upkeep: Upkeep;
  readonly setup: Setup;
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
    this.tasks = new Tasks(session);
    this.share = new Share(session);
    this.decisions = new Decisions(session);
    this.knowledge = new Knowledge(session);
    this.context = new Context(session);
    this.hooks = new Hooks(session);
    this.checkpoints = new Checkpoints(session);
    this.handoffs = new Handoffs(session);
    this.conversations = new Conversations(session);
    this.upkeep = new Upkeep(session);
    this.setup = new Setup(session);
  }

  get caller(): Caller {
    return this.#session.caller;
  }

  /** The path of the caller's workspace. */
  get workspace(): string {
    return this.#session.setting.workspace.path;
  }

  get location(): MemoryLocation {
    const { project, folder, source } = this.#session.setting.location;
    return { project, folder, source };
  }

  /** The same memory, used under another name. The two share one connection, which either can close. */
  as(agent: string): Memory {
    return new Memory(this.#session.as(namedCaller(agent)));
  }

  /** The records that answer a question or hold some words, best first: 10 unless `limit` says otherwise. */
  async search(query: string, options: SearchOptions = {}): Promise<FromFiles<Listing<SearchHit>>> {
    return (await import("./search/search.js")).search(this.#session, query, options);
  }

  /** Yields at once, then after each commit, lease renewals included. It outlasts a store that is out of reach. */
  async *changes({ signal }: { signal: AbortSignal }): AsyncGenerator<void> {
    yield* (await import("./store/changes.js")).followChanges(this.#session, signal);
  }

  /** Brings in another tool's records in one transaction. Importing twice adds nothing. */
  async import(path: string, options: ImportOptions = {}): Promise<Written<ImportReport>> {
    return (await import("./transfer/import.js")).importPath(this.#session, path, options);
  }

  /** Writes the whole memory as JSON Lines, to a file or to a function that takes it piece by piece. */
  async export(to: string | ExportSink): Promise<ExportReport> {
    return (await import("./transfer/export/write-export.js")).exportMemory(this.#session, to);
  }

  /** Exchanges tasks, decisions and project knowledge with a file that is kept in git. */
  async sync(options: SyncOptions = {}): Promise<Written<SyncReport>> {
    return (await import("./transfer/sync/sync.js")).sync(this.#session, options);
  }

  /** The files of other tools that could be imported into this project. */
  async importable(): Promise<Listing<FoundSource>> {
    const items = (await import("./transfer/discover.js")).discoverSources(this.#session);
    return { items, total: items.length };
  }

  /** Checks everything that commands rely on, and says how to mend what is wrong. */
  async doctor(options: CheckupOptions): Promise<Checkup> {
    return (await import("./doctor/checkup.js")).checkup(this.#session, options);
  }

  /** Waits for calls under way, then closes the store. */
  close(): Promise<void> {
    return this.#session.close();
  }
}
