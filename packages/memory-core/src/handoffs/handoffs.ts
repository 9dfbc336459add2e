import type { FromFiles } from "../documents/types.js";
import type { Limited, Listing } from "../input/listing.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import type { Handoff, HandoffCheck, HandoffResumption, HandoffValidation, NewHandoff } from "./types.js";

/**
 * Notes for whoever carries on, kept in `.claude/handoffs/` and in the store.
 * A handoff is named by its path or a piece of its file name; without a name, the latest is meant.
 */
export class Handoffs {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** Writes a handoff with all that git and the memory know. It never overwrites another. */
  async create(handoff: NewHandoff = {}): Promise<Written<Handoff>> {
    return (await import("./create.js")).createHandoff(this.#session, handoff);
  }

  /** Those of every workspace, newest first: 100 unless `limit` says otherwise. */
  async list(options: Limited = {}): Promise<FromFiles<Listing<Handoff>>> {
    return (await import("./queries.js")).listHandoffs(this.#session, options);
  }

  /** Scores how complete it is. A handoff that fails is a result, not an error. */
  async validate(name?: string): Promise<HandoffValidation> {
    return (await import("./validate.js")).validateHandoff(this.#session, name);
  }

  /** Judges how far this workspace has moved on since. */
  async check(name?: string): Promise<HandoffCheck> {
    return (await import("./queries.js")).checkHandoff(this.#session, name);
  }

  /** Its text, its chain, what has changed since, and a checklist. Reading a handoff does not use it up. */
  async resume(name?: string): Promise<HandoffResumption> {
    return (await import("./queries.js")).resumeHandoff(this.#session, name);
  }

  /** Keeps a handoff that was written elsewhere. */
  async add(markdown: string): Promise<{ id: string }> {
    return (await import("./add.js")).addHandoff(this.#session, markdown);
  }
}
