import { PLATFORMS, type Platform } from "./platforms.js";
import { ancestorsOf, type ProcessInfo, type ProcessTable, systemProcesses } from "./processes.js";

type Environment = Readonly<Record<string, string | undefined>>;

export interface DetectedAgent {
  platform: string;
  /** Such as `claude-code-48213`. */
  name: string;
  /** The agent's process, where the name rests on it. A sandbox may hide that process from us. */
  pid: number | null;
}

/** Linux hands out lower pids only just after boot or in a new container, where each agent gets the same. */
const FIRST_DISTINCT_PID = 300;

const INTERPRETER = /^(?:node|nodejs|bun|sh|bash|dash|zsh)$/;

/**
 * The coding agent that process `pid` runs under, if any. The name rests on the agent's own process where
 * possible, as that is the one thing that its shell commands, hooks and MCP servers all have in common.
 * @param host the platform that is known to have started this process, for hooks and servers that get no marker
 */
export function detectAgent(
  { env, pid, host }: { env: Environment; pid: number; host?: string | undefined },
  readProcesses: () => ProcessTable = systemProcesses,
): DetectedAgent | undefined {
  const marked = PLATFORMS.find(({ markers }) => markers.some((name) => isSet(env[name])));
  // A host's shell commands must be able to reach the same name, which they can only by a marker.
  if (!marked && !PLATFORMS.some(({ id }) => id === host)) return undefined;

  const processes = readProcesses();
  for (const ancestor of ancestorsOf(pid, processes)) {
    const isDistinct = ancestor.pid >= FIRST_DISTINCT_PID;
    // Unmarked platforms count too: an inner agent's hooks may show only the outer agent's variables.
    const platform =
      PLATFORMS.find((candidate) => isProgramOf(candidate, ancestor)) ??
      PLATFORMS.find((candidate) => isDistinct && declaredPid(candidate, env) === ancestor.pid);
    if (platform && !marked && platform.id !== host) return undefined;
    if (platform)
      return named(platform, ancestor.pid, ancestor.pid, isDistinct ? undefined : processes.scope());
  }
  return marked && fromVariables(marked, env);
}

function fromVariables(platform: Platform, env: Environment): DetectedAgent {
  const pid = declaredPid(platform, env);
  const sessionId = platform.sessionVariables?.map((name) => env[name]).find(isSet);
  // The end of the id, as time-ordered ids of one minute all begin alike.
  const session = sessionId?.replace(/[^a-z\d]/gi, "").slice(-8);
  const usePid = pid !== undefined && (pid >= FIRST_DISTINCT_PID || !session);
  return usePid ? named(platform, pid, pid) : named(platform, null, session);
}

function named(
  { id }: Platform,
  pid: number | null,
  ...parts: (string | number | undefined)[]
): DetectedAgent {
  return { platform: id, name: [id, ...parts].filter(Boolean).join("-"), pid };
}

function isSet(value: string | undefined): boolean {
  return Boolean(value) && value !== "0" && value !== "false";
}

function declaredPid({ pidVariable }: Platform, env: Environment): number | undefined {
  const value = pidVariable && env[pidVariable];
  return value && /^[1-9]\d{0,9}$/.test(value) ? Number(value) : undefined;
}

function isProgramOf({ processNames, npmPackage }: Platform, { argv }: ProcessInfo): boolean {
  const path = programPath(argv);
  return (
    processNames.includes(programName(path)) || (npmPackage !== undefined && path.includes(`/${npmPackage}/`))
  );
}

/** The program that a process runs: for an interpreter, its script. */
function programPath([program = "", ...args]: string[]): string {
  if (!INTERPRETER.test(programName(program))) return program;
  // The text after `sh -c` is a command, not a script.
  const script = args.find((arg) => !arg.startsWith("-") || /^-[a-z]*c$/.test(arg));
  return script ?? program;
}

function programName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.(?:[cm]?js|exe)$/, "");
}
