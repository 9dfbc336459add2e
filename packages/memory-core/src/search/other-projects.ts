import { listProjects } from "../project/registry.js";
import { Session } from "../session.js";

/** The other projects in the default location, which stay open as long as this memory does. */
export class OtherProjects {
  readonly #opened = new Map<string, Session>();

  constructor(private readonly session: Session) {}

  list(): Session[] {
    const { setting, caller } = this.session;
    return listProjects(setting.home, setting.location.project)
      .filter(({ folder }) => folder !== setting.location.folder)
      .map(({ folder, identity }) => {
        const location = { project: identity.name, folder, source: "default" } as const;
        const other = this.#opened.get(folder) ?? new Session({ ...setting, location }, caller);
        this.#opened.set(folder, other);
        return other;
      })
      .filter(({ exists }) => exists);
  }

  async close(): Promise<void> {
    for (const other of this.#opened.values()) await other.close();
  }
}
