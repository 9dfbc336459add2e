import { type Memory, type OpenOptions, openMemory } from "@yardmaster/memory-core";

/** The memories that one server has opened: one for each workspace and project that it was asked about. */
export class Memories {
  readonly #opened = new Map<string, Promise<Memory>>();

  constructor(private readonly options: OpenOptions) {}

  /**
   * @param root the client's folder, which the workspace follows unless one is named
   * @param project another project's name; this one's own means this one
   */
  async for({
    root,
    workspace,
    project,
  }: Record<"root" | "workspace" | "project", string | undefined>): Promise<Memory> {
    const place = {
      ...this.options,
      cwd: root,
      ...(workspace !== undefined && { workspace }),
    };
    const here = await this.#open(place);
    return project === undefined || project === here.location.project
      ? here
      : this.#open({ ...place, project });
  }

  async close(): Promise<void> {
    for (const memory of this.#opened.values()) await (await memory).close();
  }

  #open(options: OpenOptions): Promise<Memory> {
    const key = JSON.stringify([options.cwd, options.workspace, options.project]);
    const memory = this.#opened.get(key) ?? openMemory(options);
    this.#opened.set(key, memory);
    memory.catch(() => this.#opened.delete(key));
    return memory;
  }
}
