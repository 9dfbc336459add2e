import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { YardmasterError } from "./errors.js";
import { didYouMean } from "./input/near-misses.js";
import type { Located } from "./project/locate.js";
import { hasEntry, prepareMemoryFolder, storeFile } from "./project/memory-folder.js";
import { listProjects, projectsFolder, registerProject } from "./project/registry.js";
import type { Caller, Environment, Workspace } from "./project/types.js";
import type { Engine, Reader, WaitLimits } from "./store/engine.js";
import { MIGRATIONS } from "./store/migrations.js";
import { notePresence, PRESENCE_STEP_MS } from "./store/presence.js";
import { openSqlite } from "./store/sqlite/engine.js";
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
  personal?: Session;
}

/** What is known to be stored about one workspace and its callers, which spares asking on every write. */
interface Registered {
  workspaceId?: string;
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
    private readonly shared: Shared = { services: new Map() },
    private readonly registered: Registered = { seenAt: new Map() },
  ) {}

  as(caller: Caller): Session {
    return new Session(this.setting, caller, this.shared, this.registered);
  }

  /** The same store, reached from another workspace. */
  from(workspace: Workspace): Session {
    return new Session({ ...this.setting, workspace }, this.caller, this.shared);
  }

  /** The user's own store, which every project in the default location shares. */
  personal(): Session | undefined {
    const { home, location } = this.setting;
    if (dirname(location.folder) !== projectsFolder(home)) return undefined;
    const folder = join(projectsFolder(home), "..", "user");
    this.shared.personal ??= new Session(
      { ...this.setting, location: { project: "user", folder, source: "default" } },
      this.caller,
    );
    return this.shared.personal.as(this.caller);
  }

  /** Whether there is a store yet. */
  get exists(): boolean {
    return hasEntry(storeFile(this.setting.location.folder));
  }

  /** The one instance for this opened memory, made when first asked for and closed with it. */
  service<Instance extends Service>(Class: new (session: Session) => Instance): Instance {
    if (!this.shared.services.has(Class)) this.shared.services.set(Class, new Class(this));
    return this.shared.services.get(Class) as Instance;
  }

  /** Makes sure of the memory folder and its store, as a write or a read would. */
  async open({ toWrite }: { toWrite: boolean }): Promise<void> {
    if (!toWrite && this.shared.engine === undefined) await this.#refuseUnknownProject();
    await this.#engine();
  }

  async read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    await this.open({ toWrite: false });
    return (await this.#engine()).read(work);
  }

  /** Runs `work` as one transaction. A dry run does all the same work, then keeps none of it. */
  async write<Result extends object>(
    work: (tx: Transaction) => Promise<Result>,
    { dryRun = false, byHand = false }: { dryRun?: boolean | undefined; byHand?: boolean } = {},
  ): Promise<Written<Result>> {
    const engine = await this.#engine();
    try {
      const { seenAt } = this.registered;
      const [result, workspaceId, seen] = await engine.write(async (writer) => {
        const workspace =
          this.registered.workspaceId ?? (await registerWorkspace(writer, this.setting.workspace));
        const tx = new Transaction(writer, this.caller, workspace, byHand);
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
    await this.shared.personal?.close();
    const engine = await this.shared.engine?.catch(() => undefined);
    await engine?.close();
  }

  #engine(): Promise<Engine> {
    this.shared.engine ??= this.#open().catch((error: unknown) => {
      // The cause may pass, and a long-lived process should then recover.
      this.shared.engine = undefined;
      throw error;
    });
    return this.shared.engine;
  }

  async #open(): Promise<Engine> {
    const { location, workspace, clock } = this.setting;
    const file = storeFile(location.folder);
    if (location.identity !== undefined)
      registerProject({ folder: location.folder, identity: location.identity });
    if (!hasEntry(file)) {
      prepareMemoryFolder(location.folder, workspace.path);
      const { takeInSessionWrap } = await import("./transfer/first-use.js");
      await takeInSessionWrap(location.folder, (folder) => {
        const draft = { project: location.project, source: location.source, folder };
        return new Session({ ...this.setting, location: draft }, this.caller);
      });
    }
    return openSqlite({ file, clock, migrations: MIGRATIONS });
  }

  /** A write starts a named project; a read of a mistyped name must not pass for an empty one. */
  async #refuseUnknownProject(): Promise<void> {
    const { location, home } = this.setting;
    if (location.source !== "named project" || existsSync(location.folder)) return;
    const names = listProjects(home, location.project).map(({ identity }) => identity.name);
    throw new YardmasterError(
      "NOT_FOUND",
      `There is no project called ${location.project}.`,
      await didYouMean(location.project, names, "Storing anything under that name starts it."),
    );
  }
}
