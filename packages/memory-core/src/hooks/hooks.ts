import { filesReserved } from "../reservations/holds.js";
import type { Session } from "../session.js";
import type { CommitVerdict, HookRequest, HookResponse } from "./types.js";

/** What happens by itself around an agent's conversation, once its platform calls these. */
export class Hooks {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  async handle(request: HookRequest): Promise<HookResponse> {
    if (request.moment !== "before-edit")
      return (await import("./conversation.js")).attend(this.#session, request);
    const clashes = await (await import("./guard.js")).othersFiles(this.#session, request.files);
    if (clashes.length === 0) return {};
    const { message, hint } = filesReserved(clashes);
    return { deny: `${message} ${hint}` };
  }

  /** For a project that a conversation only visits: its reservations and the agent's leases count, and nothing is saved. */
  async handleVisit(request: HookRequest): Promise<HookResponse> {
    if (request.moment === "before-edit") return this.handle(request);
    if (this.#session.exists && request.moment !== "start" && request.moment !== "end")
      await (await import("./conversation.js")).renewLeases(this.#session);
    return {};
  }

  /** Throws `FILES_RESERVED` if the staged changes touch someone else's files, and `CANNOT_CHECK` if it cannot tell. */
  async guardCommit(): Promise<CommitVerdict> {
    return (await import("./guard.js")).guardCommit(this.#session);
  }
}
