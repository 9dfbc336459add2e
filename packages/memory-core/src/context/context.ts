import type { FromFiles } from "../documents/types.js";
import type { Limited, Listing } from "../input/listing.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import type {
  Briefing,
  BriefingOptions,
  Discardable,
  Discarded,
  Module,
  ModuleChanges,
  Overview,
  ProgressNote,
  ProjectSummary,
  Resumption,
  SavedProgress,
  SyncedFile,
  Whereabouts,
  Wrap,
  WrapOptions,
} from "./types.js";

/** How one conversation ends and the next picks up. */
export class Context {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** What a new agent needs to know, in order of need and within a budget. */
  async briefing(options: BriefingOptions = {}): Promise<FromFiles<Briefing>> {
    return (await import("./briefing/briefing.js")).brief(this.#session, options);
  }

  async status(): Promise<Overview> {
    return (await import("./overview.js")).overview(this.#session);
  }

  /** Saves the conversation, parks the caller's claims here for three days, writes a handoff, tidies and checkpoints. */
  async wrap(options: WrapOptions = {}): Promise<Wrap> {
    return (await import("./wrap.js")).wrap(this.#session, options);
  }

  /** Adopts what was parked in this workspace, or left by an agent whose process has ended, and gives the briefing. */
  async resume(options: BriefingOptions = {}): Promise<FromFiles<Resumption>> {
    return (await import("./resume.js")).resume(this.#session, options);
  }

  async modules(options: Limited = {}): Promise<Listing<Module>> {
    return (await import("./modules.js")).listModules(this.#session, options);
  }

  /** Makes it the caller's current module. With changes, it also starts one that is new. */
  async module(name: string, changes: ModuleChanges = {}): Promise<Written<Module>> {
    const { setModule, showModule } = await import("./modules.js");
    const isChange = Object.values(changes).some((change) => change !== undefined);
    return isChange ? setModule(this.#session, name, changes) : showModule(this.#session, name);
  }

  async removeModule(name: string): Promise<Module> {
    return (await import("./modules.js")).removeModule(this.#session, name);
  }

  async projects(options: Limited = {}): Promise<Listing<ProjectSummary>> {
    return (await import("./projects.js")).listProjectSummaries(this.#session, options);
  }

  /** Keeps a block of active context in a platform's own memory file. From then on, saving keeps it current. */
  async sync(options: { platform?: string; file?: string } = {}): Promise<SyncedFile> {
    return (await import("./platform-memory.js")).syncPlatformMemory(this.#session, options);
  }

  /** Says where the memory is. `local` first moves it to `.ai-memory/`; open the memory again afterwards. */
  async init({ local = false }: { local?: boolean } = {}): Promise<Whereabouts> {
    const { moveToCheckout, whereabouts } = await import("./move-local.js");
    return local ? moveToCheckout(this.#session) : whereabouts(this.#session);
  }

  /** Saves any of a note on the conversation, changes to a module, a decision and a pitfall, tied to that module. */
  async saveProgress(note: ProgressNote): Promise<Written<SavedProgress>> {
    return (await import("./progress.js")).saveProgress(this.#session, note);
  }

  /** Hides records until `bringBack` is called for them. */
  async discard(target: Discardable): Promise<Listing<Discarded>> {
    return (await import("./discard.js")).discard(this.#session, target);
  }

  async bringBack(target: Discardable): Promise<Listing<Discarded>> {
    return (await import("./discard.js")).bringBack(this.#session, target);
  }
}
