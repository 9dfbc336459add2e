import { dirname, join } from "node:path";
import { YardmasterError } from "./errors.js";
import { didYouMean } from "./input/near-misses.js";
import type { Located } from "./project/locate.js";
import { hasEntry, LOCAL_FOLDER, storeFile } from "./project/memory-folder.js";
import { listProjects, projectsFolder } from "./project/registry.js";
import type { Caller, Environment, Workspace } from "./project/types.js";
import type { Engine, Reader, WaitLimits } from "./store/engine.js";
import { openEngine } from "./store/open-engine.js";
import { notePresence, PRESENCE_STEP_MS } from "./store/presence.js";
import { hasBackup } from "./store/sqlite/backups/shelf.js";
import { Transaction } from "./store/transaction.js";
import { registerWorkspace } from "./store/workspaces.js";
import type { Written } from "./written.js";

/** Where and when a memory was opened. */
export interface Setting {
  readonly cwd: string;
  readonly home: string;
  readonly env: Environment;
  readonly clock: () => number;
  readonly workspace: Workspace;
  readonly location: Located;
}

/** Something of this machine's that follows the store, such as the Markdown files or the search index. */
export interface Service {
  close(): Promise<void>;
}

/** What the callers that share one opened memory have in common. */
interface Shared {
  engine?: Promise<Engine> | undefined;
  services: Map<unknown, Service>;
  beside: Map<string, Session>;
  meansToWrite?: boolean;
}

/** What is known to be stored about one workspace and its callers, which spares asking on every write. */
interface Registered {
  /** The engine that it is known of. */
  engine?: Engine;
  workspaceId?: string | undefined;
  seenAt: Map<string, number>;
}

/** Carries a result out of a transaction that must not commit. */
class DryRun<Result> {
  constructor(readonly result: Result) {}
}

/** One caller's access to one project's store, which opens on first use. */
export class Session {
  constructor(
    readonly setting: Setting,
    readonly caller: Caller,
    private readonly shared: Shared = { services: new Map(), beside: new Map() },
    private readonly registered: Registered = { seenAt: new Map() },
  ) {}

  as(caller: Caller): Session {
    return new Session(this.setting, caller, this.shared, this.registered);
  }

  /** The same store, reached from another workspace. */
  from(workspace: Workspace): Session {
    return new Session(
      { ...this.setting, workspace: { ...workspace, machine: this.setting.workspace.machine } },
      this.caller,
      this.shared,
    );
  }

  /** The user's own store: one for every project in the default location, and otherwise this machine's, if any. */
  personal(): Session | undefined {
    const { home, location } = this.setting;
    const isInDefault = dirname(location.usualFolder ?? location.folder) === projectsFolder(home);
    return isInDefault ? this.#beside("user", join(projectsFolder(home), "..", "user")) : this.unshared();
  }

  /** Where other machines see the project's store, the store for what they should not. */
  unshared(): Session | undefined {
    const { project, folder, database } = this.setting.location;
    return database && this.#beside(project, join(folder, LOCAL_FOLDER, "unshared"));
  }

  /** Whether this is sent to other machines, which otherwise stays here. */
  shares(what: "user" | "conversations"): boolean {
    return this.setting.location.database?.shares[what] === true;
  }

  /** Where a transcript goes that no one asked to share. */
  forCaptures(): Session {
    return (!this.shares("conversations") && this.unshared()) || this;
  }

  /** Whether there is a store yet. One on a server may have been made by any machine. */
  get exists(): boolean {
    const { folder, database } = this.setting.location;
    return database !== undefined || hasEntry(storeFile(folder)) || hasBackup(storeFile(folder));
  }

  /** The one instance for this opened memory, made when first asked for and closed with it. */
  service<Instance extends Service>(Class: new (session: Session) => Instance): Instance {
    if (!this.shared.services.has(Class)) this.shared.services.set(Class, new Class(this));
    return this.shared.services.get(Class) as Instance;
  }

  /** Makes sure of the memory folder and its store, as a write or a read would. */
  async open({ toWrite }: { toWrite: boolean }): Promise<void> {
    await this.#engine({ toWrite });
  }

  async read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    return (await this.#engine()).read(work);
  }

  /** Runs `work` as one transaction. A dry run does all the same work, then keeps none of it. */
  async write<Result extends object>(
    work: (tx: Transaction) => Promise<Result>,
    { dryRun = false, byHand = false }: { dryRun?: boolean | undefined; byHand?: boolean } = {},
  ): Promise<Written<Result>> {
    const engine = await this.#engine({ toWrite: true });
    if (this.registered.engine !== engine)
      Object.assign(this.registered, { engine, workspaceId: undefined, seenAt: new Map() });
    const keepsOutPersonal = this.setting.location.database !== undefined && !this.shares("user");
    try {
      const { seenAt } = this.registered;
      const [result, workspaceId, seen] = await engine.write(async (writer) => {
        const workspace =
          this.registered.workspaceId ?? (await registerWorkspace(writer, this.setting.workspace));
        const tx = new Transaction(writer, this.caller, workspace, { byHand, keepsOutPersonal });
        const lastSeen = seenAt.get(this.caller.name) ?? 0;
        const isDue = !byHand && Math.abs(tx.now - lastSeen) >= PRESENCE_STEP_MS;
        if (isDue) await notePresence(tx);
        const done = await work(tx);
        const written = tx.redacted > 0 ? { ...done, redacted: tx.redacted } : done;
        if (dryRun) throw new DryRun(written);
        await tx.flush();
        return [written, workspace, isDue ? tx.now : lastSeen] as const;
      });
      this.registered.workspaceId = workspaceId;
      seenAt.set(this.caller.name, seen);
      return result;
    } catch (error) {
      if (error instanceof DryRun) return error.result;
      throw error;
    }
  }

  async workspaceId(): Promise<string> {
    return this.registered.workspaceId ?? (await this.write(async (tx) => ({ id: tx.workspace }))).id;
  }

  async changedSince(revision: string, limits: WaitLimits): Promise<void> {
    return (await this.#engine()).changedSince(revision, limits);
  }

  async verify(): Promise<string> {
    return (await this.#engine()).verify();
  }

  async scrub(): Promise<void> {
    return (await this.#engine()).scrub();
  }

  async close(): Promise<void> {
    for (const service of this.shared.services.values()) await service.close();
    for (const other of this.shared.beside.values()) await other.close();
    const engine = await this.shared.engine?.catch(() => undefined);
    await engine?.close();
  }

  /** Closes the store until it is next used. Windows cannot move a file that is open. */
  async letGo(): Promise<void> {
    const opening = this.shared.engine;
    this.shared.engine = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }

  async #engine({ toWrite = false } = {}): Promise<Engine> {
    this.shared.meansToWrite ||= toWrite;
    const opening = this.#opening();
    const engine = await opening;
    if (!engine.isReplaced) return engine;
    // What is written to a file that has lost its name is lost.
    if (this.shared.engine === opening) await this.letGo();
    return this.#opening();
  }

  #opening(): Promise<Engine> {
    const { project, source, database } = this.setting.location;
    this.shared.engine ??= openEngine(this.setting, {
      beforeCreating: () => this.#refuseUnknownProject(),
      sessionIn: (folder) =>
        new Session({ ...this.setting, location: { project, source, folder, database } }, this.caller),
    }).catch((error: unknown) => {
      // The cause may pass, and a long-lived process should then recover.
      this.shared.engine = undefined;
      throw error;
    });
    return this.shared.engine;
  }

  /** A store of this machine's that is opened and closed with this one. */
  #beside(project: string, folder: string): Session {
    const { machine: _, ...workspace } = this.setting.workspace;
    const setting = { ...this.setting, workspace, location: { project, folder, source: "default" as const } };
    const other = this.shared.beside.get(folder) ?? new Session(setting, this.caller);
    this.shared.beside.set(folder, other);
    return other.as(this.caller);
  }

  /** A write starts a named project; a read of a mistyped name must not pass for an empty one. */
  async #refuseUnknownProject(): Promise<void> {
    const { location, home } = this.setting;
    if (location.source !== "named project" || this.shared.meansToWrite) return;
    const names = listProjects(home, location.project).map(({ identity }) => identity.name);
    throw new YardmasterError(
      "NOT_FOUND",
      `There is no project called ${location.project}.`,
      await didYouMean(location.project, names, "Storing anything under that name starts it."),
    );
  }
}
