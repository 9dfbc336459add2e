import { builtCommand } from "../../support/built.js";
import { type Case, row } from "./case.js";
import * as given from "./set-ups.js";

const { TEXT } = given;

/** The verbs that have no case, and why. */
export const NOT_TIMED: Readonly<Record<string, string>> = {
  "tasks/run": "The `runner` suite times it.",
  import: "The `import` suite times it.",
  board: "It serves until stopped. The `board` suite times its answers.",
  batch: "It is an interface: see its column.",
  completion: "It touches no memory.",
  mcp: "It is an interface: see its column.",
  demo: "It plays a paced script in a project of its own.",
};

type Mcp = NonNullable<Case["mcp"]>;

const tool =
  (name: string) =>
  (action: string, input: object = {}): Mcp => [name, { action, ...input }];
const [tasks, share, decisions, knowledge, checkpoints] = [
  tool("tasks"),
  tool("share"),
  tool("decisions"),
  tool("knowledge"),
  tool("checkpoints"),
];
const own = { id: "$" };
const ownWithText = { id: "$", text: TEXT };
const topic = { topic: "$" };
const launcher = [process.execPath, builtCommand("yd")] as const;

function search(name: string, kinds?: ("task" | "message" | "decision" | "knowledge")[]): Case {
  return row(name, TEXT, (m) => m.search(TEXT, { kinds }), {
    mcp: ["search", { query: TEXT, kinds }],
    before: given.indexed,
  });
}

function hook(event: string, payload: object = {}): Case {
  return { name: `hook ${event}`, hook: { hook_event_name: event, session_id: "bench", ...payload } };
}

const anEdit = { tool_name: "Edit", tool_input: { file_path: "lib/free/a.ts" } };

// biome-ignore format: one row a verb
export const CASES: readonly Case[] = [
  row("tasks/add", TEXT, (m) => m.tasks.add({ title: TEXT }), { mcp: tasks("add", { title: TEXT }) }),
  row("tasks/apply", "$", (m, { id }) => m.tasks.apply(id), { before: given.planned }),
  row("tasks/next", "", (m) => m.tasks.next(), { mcp: tasks("next") }),
  row("tasks/claim", "", (m) => m.tasks.claim(), { mcp: tasks("claim"), before: given.added }),
  row("tasks/done", "$", (m, { id }) => m.tasks.done(id), { mcp: tasks("done", own), before: given.claimed }),
  row("tasks/fail", "$", (m, { id }) => m.tasks.fail(id), { mcp: tasks("fail", own), before: given.claimed }),
  row("tasks/renew", "$", (m, { id }) => m.tasks.renew(id), { mcp: tasks("renew", own), before: given.claimed }),
  row("tasks/release", "$", (m, { id }) => m.tasks.release(id), { mcp: tasks("release", own), before: given.claimed }),
  row("tasks/approve", "$", (m, { id }) => m.tasks.approve(id), { mcp: tasks("approve", own), before: given.inReview }),
  row("tasks/reject", `$ ${TEXT}`, (m, { id }) => m.tasks.reject(id, TEXT), { mcp: tasks("reject", ownWithText), before: given.inReview }),
  row("tasks/reserve", "src/$/**", given.reserved, { mcp: tasks("reserve", { files: ["src/$/**"] }) }),
  row("tasks/unreserve", "src/$/**", (m, { id }) => m.tasks.unreserve([`src/${id}/**`]), { mcp: tasks("unreserve", { files: ["src/$/**"] }), before: given.reserved }),
  row("tasks/log", "g-1", (m) => m.tasks.log("g-1")),
  row("tasks/status", "", (m) => m.tasks.status(), { mcp: tasks("status") }),
  row("tasks/list", "", (m) => m.tasks.list(), { mcp: tasks("list") }),
  search("tasks/search", ["task"]),
  row("tasks/show", "g-55", (m) => m.tasks.show("g-55"), { mcp: tasks("show", { id: "g-55" }) }),
  row("tasks/why", "g-55", (m) => m.tasks.why("g-55"), { mcp: tasks("why", { id: "g-55" }) }),
  row("tasks/graph", "", (m) => m.tasks.list({ all: true, limit: 0 })),
  row("tasks/note", `g-2 ${TEXT}`, (m) => m.tasks.note("g-2", TEXT), { mcp: tasks("note", { id: "g-2", text: TEXT }) }),
  row("tasks/edit", "$ --title $", (m, { id }) => m.tasks.edit(id, { title: id }), { mcp: tasks("edit", { ...own, title: "$" }), before: given.added }),
  row("tasks/assign", "$ author", (m, { id }) => m.tasks.assign(id, "author"), { mcp: tasks("assign", { ...own, assignee: "author" }), before: given.added }),
  row("tasks/dep/add", "$ g-1", (m, { id }) => m.tasks.addDependencies(id, ["g-1"]), { mcp: tasks("depend", { ...own, dependsOn: ["g-1"] }), before: given.added }),
  row("tasks/dep/rm", "$ g-1", (m, { id }) => m.tasks.removeDependencies(id, ["g-1"]), { mcp: tasks("undepend", { ...own, dependsOn: ["g-1"] }), before: given.linked }),
  row("tasks/defer", "$", (m, { id }) => m.tasks.defer(id), { before: given.added }),
  row("tasks/cancel", "$", (m, { id }) => m.tasks.cancel(id), { mcp: tasks("cancel", own), before: given.added }),
  row("tasks/reopen", "$", (m, { id }) => m.tasks.reopen(id), { mcp: tasks("reopen", own), before: given.cancelled }),
  row("tasks/remove", "$", (m, { id }) => m.tasks.remove(id), { before: given.added }),

  row("share/who", "", (m) => m.share.who(), { mcp: share("who") }),
  row("share/send", `author ${TEXT}`, (m) => m.share.send({ to: "author", text: TEXT }), { mcp: share("send", { to: "author", text: TEXT }) }),
  row("share/inbox", "", (m) => m.share.inbox(), { mcp: share("inbox"), before: given.messaged }),
  row("share/ack", "--all", (m) => m.share.ack("all"), { mcp: share("ack", { all: true }), before: given.messaged }),
  row("share/feed", "", (m) => m.share.feed(), { mcp: share("feed"), before: given.withNews }),
  search("share/search", ["message"]),
  row("share/write", "$ $", given.shared, { mcp: share("write", { agent: "$", text: TEXT }), before: given.planned }),
  row("share/read", "$", (m, { id }) => m.share.read(id), { mcp: share("read", { agent: "$" }), before: given.shared }),
  row("share/list", "", (m) => m.share.list(), { mcp: share("list") }),
  row("share/clean", "", (m) => m.share.clean()),

  row("decision/log", `$ ${TEXT} ${TEXT}`, given.decided, { mcp: decisions("log", { ...topic, decision: TEXT, reasoning: TEXT }) }),
  row("decision/list", "", (m) => m.decisions.list(), { mcp: decisions("list") }),
  search("decision/search", ["decision"]),
  row("decision/show", "topic-1", (m) => m.decisions.show("topic-1"), { mcp: decisions("show", { topic: "topic-1" }) }),
  row("decision/export", "", (m) => m.decisions.export()),

  row("checkpoint/save", "", (m) => m.checkpoints.save(), { mcp: checkpoints("save"), before: given.edited }),
  row("checkpoint/list", "", (m) => m.checkpoints.list(), { mcp: checkpoints("list") }),
  row("checkpoint/diff", "latest", (m) => m.checkpoints.diff("latest"), { mcp: checkpoints("diff", { id: "latest" }), before: given.saved }),
  row("checkpoint/restore", "latest", (m) => m.checkpoints.restore("latest"), { mcp: checkpoints("restore", { id: "latest" }), before: given.saved }),
  row("checkpoint/undo", "", (m) => m.checkpoints.undo(), { mcp: checkpoints("undo"), before: given.restored }),
  row("checkpoint/prune", "--keep 1", (m) => m.checkpoints.prune({ keep: 1 }), { before: given.saved }),

  row("knowledge/set", `$ ${TEXT}`, given.known, { mcp: knowledge("set", { ...topic, text: TEXT }) }),
  row("knowledge/get", "topic-1", (m) => m.knowledge.get("topic-1"), { mcp: knowledge("get", { topic: "topic-1" }) }),
  row("knowledge/list", "", (m) => m.knowledge.list(), { mcp: knowledge("list") }),
  search("knowledge/search", ["knowledge"]),
  row("knowledge/context", "", (m) => m.knowledge.list()),
  row("knowledge/pitfall", `$ ${TEXT}`, (m, { id }) => m.knowledge.addPitfall({ problem: id, solution: TEXT }), { mcp: ["save_context", { newPitfall: { problem: "$", solution: TEXT } }] }),
  row("knowledge/history", "topic-1", (m) => m.knowledge.history("topic-1"), { mcp: knowledge("history", { topic: "topic-1" }) }),
  row("knowledge/forget", "$", (m, { id }) => m.knowledge.forget(id), { mcp: knowledge("forget", topic), before: given.known }),

  row("context/load", "", (m) => m.context.briefing(), { mcp: ["load_context", {}] }),
  row("context/full", "", (m) => m.context.briefing({ full: true })),
  row("context/status", "", (m) => m.context.status()),
  row("context/save", "--summary $", (m, { id }) => m.conversations.save({ summary: id }), { mcp: ["save_context", { session: { note: "$" } }] }),
  row("context/daily", "", (m) => m.conversations.daily()),
  row("context/wrap", "--summary $", (m, { id }) => m.context.wrap({ summary: id })),
  row("context/resume", "", (m) => m.context.resume(), { mcp: ["load_context", { resume: true }] }),
  row("context/module", "api --status $", (m, { id }) => m.context.module("api", { status: id }), { mcp: ["save_context", { module: "api", moduleUpdate: { status: "$" } }] }),
  row("context/projects", "", (m) => m.context.projects(), { mcp: ["list_modules", {}] }),
  row("context/sync", "", (m) => m.context.sync()),
  row("context/init", "", (m) => m.context.init(), { alone: true }),
  search("context/search"),
  row("context/handoff/create", "$ --summary $", given.handedOff, { mcp: ["export_handoff", { summary: "$" }] }),
  row("context/handoff/list", "", (m) => m.handoffs.list()),
  row("context/handoff/validate", "$", (m, { id }) => m.handoffs.validate(id), { before: given.handedOff }),
  row("context/handoff/check", "$", (m, { id }) => m.handoffs.check(id), { before: given.handedOff }),
  row("context/handoff/resume", "", (m) => m.handoffs.resume(), { mcp: ["import_handoff", {}], before: given.handedOff }),

  row("optimize/stats", "", (m) => m.upkeep.stats()),
  row("optimize/review", "", (m) => m.upkeep.review()),
  row("optimize/maintain", "", (m) => m.upkeep.maintain()),
  row("optimize/archive", "", (m) => m.upkeep.archive()),
  row("optimize/summarize", "", (m) => m.upkeep.summarize()),
  row("optimize/dedupe", "", (m) => m.upkeep.dedupe()),
  row("optimize/prune", "", (m) => m.upkeep.prune()),
  row("optimize/undo", "", (m) => m.upkeep.undo(), { before: given.tidied }),

  hook("SessionStart", { source: "startup" }),
  hook("UserPromptSubmit", { prompt: TEXT }),
  hook("PreToolUse", anEdit),
  hook("PostToolUse", anEdit),
  hook("Stop"),
  hook("PreCompact"),
  hook("SessionEnd"),

  row("install", "claude-code", (m) => m.setup.install({ platforms: ["claude-code"], launcher }), { before: (m) => m.setup.uninstall() }),
  row("uninstall", "", (m) => m.setup.uninstall(), { before: (m) => m.setup.install({ platforms: ["claude-code"], launcher }) }),
  row("doctor", "", (m) => m.doctor({ launcher })),
  row("export", "../export.jsonl", (m) => m.export("../export.jsonl")),
  row("sync", "", (m) => m.sync(), { before: given.added }),
];
