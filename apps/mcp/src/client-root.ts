import { relative, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { RootsListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { SECOND } from "@yardmaster/memory-core/app-support";

const PATIENCE_MS = 3 * SECOND;

/** The folder that the client works in, as its roots change. */
export class ClientRoot {
  #folder: Promise<string> | undefined;

  constructor(
    private readonly server: Server,
    private readonly startedIn: string,
  ) {
    server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
      this.#folder = undefined;
    });
  }

  /** Calls do not wait long for a slow client, and its answer counts from when it comes. */
  folder(): Promise<string> {
    if (this.#folder !== undefined) return this.#folder;
    const answer = this.#ask().catch(() => this.startedIn);
    const forNow = Promise.race([answer, setTimeout(PATIENCE_MS, this.startedIn, { ref: false })]);
    void answer.then(() => {
      if (this.#folder === forNow) this.#folder = answer;
    });
    this.#folder = forNow;
    return forNow;
  }

  /** An editor with several folders open starts a project's server in that project's folder. */
  async #ask(): Promise<string> {
    if (this.server.getClientCapabilities()?.roots === undefined) return this.startedIn;
    const { roots } = await this.server.listRoots();
    const folders = roots.map(({ uri }) => resolve(fileURLToPath(uri)));
    // Not ===, as editors on Windows spell a drive letter in either case.
    const isRoot = folders.some((folder) => relative(folder, this.startedIn) === "");
    return isRoot ? this.startedIn : (folders[0] ?? this.startedIn);
  }
}
