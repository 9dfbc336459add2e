export type Environment = Readonly<Record<string, string | undefined>>;

/** The folder that the caller works in. */
export interface Workspace {
  path: string;
  /** Stays the same when the folder is moved within its file system. Null where that cannot be told. */
  fingerprint: string | null;
  /** The machine that it is on, where several share a store. */
  machine?: string | undefined;
}

export interface Caller {
  name: string;
  /** `named`: by an option or `YD_AGENT`. `platform`: recognised as an agent. `operator`: anyone else. */
  source: "named" | "platform" | "operator";
  /** The agent's own process, where a platform's was found. */
  pid?: number | null;
}

export interface MemoryLocation {
  /** The project's name. */
  project: string;
  folder: string;
  /** Why it is this folder. */
  source: "YD_MEMORY" | "named project" | "default" | ".ai-memory";
}

export interface OpenOptions {
  /** Who is calling. Otherwise `YD_AGENT`, the agent platform's process, or the operator. */
  agent?: string;
  /** The agent platform that started this process, for a hook or server that it gives no variables. */
  platform?: string;
  /** The memory folder, in place of `YD_MEMORY`. */
  memory?: string;
  /** The workspace, in place of `YD_WORKSPACE`. */
  workspace?: string;
  /** Another project in the default location, by name. */
  project?: string;
  /** The process's own by default. */
  cwd?: string;
  /** The process's own by default. */
  env?: Environment;
  /** Milliseconds since 1970; by default the system's, or for leases on PostgreSQL the server's. */
  clock?: () => number;
}
