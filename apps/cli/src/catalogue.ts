// Names only, with no imports: the launcher reads this too, to pick a verb's code cache.

/** `yd tasks` is also installed as `agent-tasks`, and so for each. */
export const TOPICS = {
  tasks: "Share out work: a task graph with claims and leases",
  share: "Let agents see and talk to one another",
  decision: "Record what was decided, and why",
  checkpoint: "Save files and memory together, and roll back",
  knowledge: "Keep what is known, by topic, and find it again",
  optimize: "Keep the memory small and current; everything can be undone",
  context: "Pick up where the last conversation stopped",
} as const;

/** In the order that help lists them. Each is the file `commands/<id>.ts`. */
export const COMMAND_IDS: readonly string[] = [
  "tasks/add",
  "tasks/apply",
  "tasks/next",
  "tasks/claim",
  "tasks/done",
  "tasks/fail",
  "tasks/renew",
  "tasks/release",
  "tasks/approve",
  "tasks/reject",
  "tasks/reserve",
  "tasks/unreserve",
  "tasks/run",
  "tasks/log",
  "tasks/status",
  "tasks/list",
  "tasks/search",
  "tasks/show",
  "tasks/why",
  "tasks/graph",
  "tasks/note",
  "tasks/edit",
  "tasks/assign",
  "tasks/dep/add",
  "tasks/dep/rm",
  "tasks/defer",
  "tasks/cancel",
  "tasks/reopen",
  "tasks/remove",
  "share/who",
  "share/send",
  "share/inbox",
  "share/ack",
  "share/feed",
  "share/search",
  "share/write",
  "share/read",
  "share/list",
  "share/clean",
  "decision/log",
  "decision/list",
  "decision/search",
  "decision/show",
  "decision/export",
  "checkpoint/save",
  "checkpoint/list",
  "checkpoint/diff",
  "checkpoint/restore",
  "checkpoint/undo",
  "checkpoint/prune",
  "knowledge/set",
  "knowledge/get",
  "knowledge/list",
  "knowledge/search",
  "knowledge/context",
  "knowledge/pitfall",
  "knowledge/history",
  "knowledge/forget",
  "context/load",
  "context/full",
  "context/status",
  "context/save",
  "context/daily",
  "context/wrap",
  "context/resume",
  "context/module",
  "context/projects",
  "context/sync",
  "context/init",
  "context/search",
  "context/handoff/create",
  "context/handoff/list",
  "context/handoff/validate",
  "context/handoff/check",
  "context/handoff/resume",
  "optimize/stats",
  "optimize/review",
  "optimize/maintain",
  "optimize/archive",
  "optimize/summarize",
  "optimize/dedupe",
  "optimize/prune",
  "optimize/undo",
  "board",
  "import",
  "export",
  "sync",
  "batch",
  "install",
  "uninstall",
  "doctor",
  "completion",
  "hook",
  "mcp",
  "demo",
];

/** Other spellings of commands. One that is a topic's own name is what that topic does without a verb. */
export const ALIASES: Readonly<Record<string, string>> = {
  context: "context/load",
  "context/context": "context/load",
  "context/briefing": "context/load",
  "context/archive": "optimize/archive",
  "context/maintain": "optimize/maintain",
};

const HELP_WORDS = ["--help", "-h", "--version"];

export interface Route {
  /** The longest run of known words, such as `tasks/dep`. Empty for `yd` itself. */
  path: string;
  isCommand: boolean;
  /** Everything else that was typed. */
  rest: string[];
}

const GLOBAL_VALUE_FLAGS = ["--agent", "--project"];

function isGroup(path: string): boolean {
  const start = `${path}/`;
  return COMMAND_IDS.some((id) => id.startsWith(start));
}

/** Finds the verb among the words. Flags may come before it. */
export function route(words: readonly string[]): Route {
  const flags: string[] = [];
  let path = "";
  let at = 0;
  for (; at < words.length && !COMMAND_IDS.includes(path); at++) {
    const word = words[at] as string;
    const longer = path === "" ? word : `${path}/${word}`;
    if (path !== "" && Object.hasOwn(ALIASES, longer)) path = ALIASES[longer] as string;
    else if ((COMMAND_IDS.includes(longer) || isGroup(longer)) && !word.includes("/")) path = longer;
    else if (GLOBAL_VALUE_FLAGS.includes(word)) flags.push(...words.slice(at, ++at + 1));
    else if (/^--\w/.test(word) || word === "-h") flags.push(word);
    else break;
  }
  const hasNoVerb = at >= words.length || words[at - 1]?.startsWith("--");
  if (hasNoVerb && Object.hasOwn(ALIASES, path) && !words.some((word) => HELP_WORDS.includes(word)))
    path = ALIASES[path] as string;
  const isCommand = COMMAND_IDS.includes(path);
  return {
    path,
    isCommand,
    rest: isCommand ? [...flags, ...words.slice(at)] : [...words.slice(at), ...flags],
  };
}

/** How a command or group is typed, such as `agent-tasks dep add`. */
export function typedName(path: string): string {
  const words = path.split("/").filter(Boolean);
  return (
    words[0] !== undefined && Object.hasOwn(TOPICS, words[0])
      ? `agent-${words.join(" ")}`
      : `yd ${words.join(" ")}`
  ).trim();
}
