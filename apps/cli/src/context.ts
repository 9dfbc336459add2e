import { join } from "node:path";
import { type Memory, openMemory } from "@yardmaster/memory-core";

export type OutputMode = "text" | "json" | "quiet" | "batch";

export interface Whose {
  agent?: string | undefined;
  project?: string | undefined;
}

/** What the commands of one process share. In a batch, that is many commands. */
export class Context {
  readonly mode: OutputMode;
  readonly distFolder: string;
  readonly #defaults: Whose;
  readonly #opened = new Map<string | undefined, Memory>();

  constructor({
    distFolder,
    mode,
    defaults = {},
  }: { distFolder: string; mode: OutputMode; defaults?: Whose }) {
    this.distFolder = distFolder;
    this.mode = mode;
    this.#defaults = defaults;
  }

  /** The script that runs `yd`, for starting more of these commands. */
  get ydScript(): string {
    return join(this.distFolder, "bin", "yd.cjs");
  }

  async memory({ agent = this.#defaults.agent, project = this.#defaults.project }: Whose): Promise<Memory> {
    // Only a batch opens the memory under the default name, as its later commands may need that one.
    const opener = this.mode === "batch" ? this.#defaults.agent : agent;
    const memory = this.#opened.get(project) ?? (await openMemory({ project, agent: opener }));
    this.#opened.set(project, memory);
    return agent === opener || agent === undefined ? memory : memory.as(agent);
  }

  async close(): Promise<void> {
    for (const memory of this.#opened.values()) await memory.close();
  }
}
