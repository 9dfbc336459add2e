import type { Session } from "../session.js";
import type { InstallOptions, SetupReport, UninstallOptions } from "./types.js";

/** Wires the memory into agent platforms. A file that cannot be edited is reported, and the others are done. */
export class Setup {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** Adds each platform's instructions, skill, MCP entry and hooks, or brings them up to date. */
  async install(options: InstallOptions): Promise<SetupReport> {
    return (await import("./install.js")).install(this.#session.setting, options);
  }

  /** Takes out what `install` added, and keeps the memory. */
  async uninstall(options: UninstallOptions = {}): Promise<SetupReport> {
    return (await import("./install.js")).uninstall(this.#session.setting, options);
  }
}
