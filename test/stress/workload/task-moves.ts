import { GLOBS } from "../files.js";
import type { Effect, Fields, Request } from "../record.js";
import { AGENTS, flags, type Move, type Turn } from "./move.js";

/** Short enough that many lapse, with or without a freeze. */
const LEASES = ["20ms", "100ms", "400ms", "2s"];
const UNCLAIMED = { status: "open", holder: null };

interface Target {
  id: string;
  token?: string | undefined;
}

type Change = Pick<Request, "words"> & { input?: Fields; effect?: Partial<Effect> };

function tool(input: Fields): Request["tool"] {
  return { name: "tasks", arguments: input };
}

function someGlobs({ random }: Turn): string[] {
  return [...new Set([random.pick(GLOBS), random.pick(GLOBS)])].slice(random.below(2) - 2);
}

function anyTask({ random, tasks }: Turn): Target | undefined {
  return tasks.length === 0 ? undefined : { id: random.pick(tasks) };
}

/** Mostly the agent's latest claim; sometimes an old one, or a task that is not its own. */
function ownTask(turn: Turn): Target | undefined {
  const { random, claims } = turn;
  const claim = random.chance(0.7) ? claims.at(-1) : random.pick(claims);
  if (claim === undefined || random.chance(0.1)) return anyTask(turn);
  return random.chance(0.7) ? claim : { id: claim.id };
}

function reviewedTask({ random, inReview }: Turn): Target | undefined {
  return inReview.length === 0 ? undefined : { id: random.pick(inReview) };
}

/** A verb that changes one task. */
function changing(
  weight: number,
  choose: (turn: Turn) => Target | undefined,
  change: (id: string, turn: Turn) => Change,
): Move {
  return {
    weight,
    request(turn) {
      const target = choose(turn);
      if (target === undefined) return undefined;
      const { id, token } = target;
      const { words, input, effect } = change(id, turn);
      return {
        words: ["tasks", ...words, ...flags({ token })],
        tool: input && tool({ action: words[0], id, token, ...input }),
        effects: effect ? [{ kind: "task", record: id, ...effect }] : [],
        token,
      };
    },
  };
}

function ending(verb: string, status: string): (id: string, turn: Turn) => Change {
  return (id, { mark }) => ({
    words: [verb, id, mark],
    input: { text: mark },
    effect: { fields: { status, result: mark }, already: [{ status }] },
  });
}

function opening(words: string[], input?: Fields): Change {
  return { words, input, effect: { fields: UNCLAIMED, already: [UNCLAIMED] } };
}

function add(turn: Turn): Request {
  const { random, mark } = turn;
  const id = `task-${turn.number}`;
  const dependency = random.chance(0.35) ? anyTask(turn)?.id : undefined;
  const parent = random.chance(0.15) ? anyTask(turn)?.id : undefined;
  const files = random.chance(0.5) ? someGlobs(turn) : [];
  const dependsOn = dependency === undefined ? [] : [dependency];
  return {
    words: ["tasks", "add", id, mark, ...dependsOn, ...flags({ parent, files })],
    tool: tool({ action: "add", id, title: mark, dependsOn, parent, files }),
    effects: [
      { kind: "task", record: id, fields: { title: mark, status: "open", parent: parent ?? null, files } },
      ...dependsOn.map((other) => ({ kind: "dependency", record: `${id} ${other}` })),
    ],
  };
}

function apply({ number, mark, scratchFile }: Turn): Request {
  const [first, second] = [`task-${number}`, `task-${number}-next`];
  const tasks = [
    { id: first, title: mark },
    { id: second, title: mark, after: [first] },
  ];
  return {
    words: ["tasks", "apply", scratchFile],
    file: { path: scratchFile, content: JSON.stringify({ tasks }) },
    effects: [
      ...tasks.map(({ id }) => ({ kind: "task", record: id, fields: { title: mark } })),
      { kind: "dependency", record: `${second} ${first}` },
    ],
  };
}

function claim(turn: Turn): Request {
  const id = turn.random.chance(0.6) ? anyTask(turn)?.id : undefined;
  const lease = turn.random.pick(LEASES);
  return {
    words: ["tasks", "claim", ...(id ? [id] : []), "--lease", lease],
    tool: tool({ action: "claim", id, lease }),
    effects: [{ kind: "task", record: id, fields: { status: "claimed", holder: turn.agent } }],
  };
}

function note(turn: Turn): Request | undefined {
  const id = ownTask(turn)?.id;
  if (id === undefined) return undefined;
  return {
    words: ["tasks", "note", id, turn.mark],
    tool: tool({ action: "note", id, text: turn.mark }),
    effects: [{ kind: "note", fields: { task: id, text: turn.mark } }],
  };
}

function unlink({ random, links }: Turn): Request | undefined {
  if (links.length === 0) return undefined;
  const { task, dependsOn } = random.pick(links);
  return {
    words: ["tasks", "dep", "rm", task, dependsOn],
    tool: tool({ action: "undepend", id: task, dependsOn: [dependsOn] }),
    effects: [{ kind: "dependency", record: `${task} ${dependsOn}`, removes: true }],
  };
}

function reserve(turn: Turn): Request {
  const { agent, random, mark } = turn;
  const files = someGlobs(turn);
  const { id, token } = (random.chance(0.3) && turn.claims.at(-1)) || {};
  const lease = id === undefined ? random.pick(LEASES.slice(0, -1)) : undefined;
  return {
    words: ["tasks", "reserve", ...files, ...flags({ task: id, token, lease, reason: mark })],
    tool: tool({ action: "reserve", files, id, token, lease, text: mark }),
    effects: files.map((glob) => ({
      kind: "reservation",
      fields: { glob, agent, task: id ?? null, reason: mark },
    })),
  };
}

function unreserve({ agent, reserved }: Turn): Request | undefined {
  const glob = reserved.at(-1);
  if (glob === undefined) return undefined;
  return {
    words: ["tasks", "unreserve", glob],
    tool: tool({ action: "unreserve", files: [glob] }),
    effects: [{ kind: "reservation", fields: { glob, agent }, removes: true }],
  };
}

export const TASK_MOVES: Record<string, Move> = {
  add: { weight: 9, request: add },
  apply: { weight: 0.3, request: apply },
  claim: { weight: 20, request: claim },
  note: { weight: 5, request: note },
  "dep rm": { weight: 1.5, request: unlink },
  reserve: { weight: 6, request: reserve },
  unreserve: { weight: 2, request: unreserve },
  done: changing(14, ownTask, (id, { mark }) => ({
    words: ["done", id, "--result", mark],
    input: { text: mark },
    effect: { fields: { status: "done", result: mark }, already: [{ status: "done" }] },
  })),
  "done --review": changing(2, ownTask, (id, { mark }) => ({
    words: ["done", id, "--review", "--result", mark],
    input: { text: mark, review: true },
    effect: {
      fields: { status: "review", result: mark },
      already: [{ status: "review" }, { status: "done" }],
    },
  })),
  approve: changing(1.5, reviewedTask, (id, { agent }) => {
    const fields = { status: "done", approvedBy: agent };
    return { words: ["approve", id], input: {}, effect: { fields, already: [fields] } };
  }),
  reject: changing(0.7, reviewedTask, (id, { mark }) => ({
    words: ["reject", id, mark],
    input: { text: mark },
    effect: { fields: { ...UNCLAIMED, feedback: mark } },
  })),
  fail: changing(1, ownTask, ending("fail", "failed")),
  cancel: changing(0.5, anyTask, ending("cancel", "cancelled")),
  renew: changing(4, ownTask, (id) => ({ words: ["renew", id], input: {} })),
  release: changing(2, ownTask, (id) => opening(["release", id], {})),
  "release --force": changing(0.5, anyTask, (id) => opening(["release", id, "--force"])),
  reopen: changing(1.5, anyTask, (id) => opening(["reopen", id], {})),
  defer: changing(0.7, ownTask, (id) => opening(["defer", id, "1s"])),
  remove: changing(0.5, anyTask, (id) => ({ words: ["remove", id], effect: { removes: true } })),
  assign: changing(1, ownTask, (id, { random }) => {
    const fields = { keptFor: random.pick(AGENTS) };
    return {
      words: ["assign", id, fields.keptFor],
      input: { assignee: fields.keptFor },
      effect: { fields, already: [fields] },
    };
  }),
  edit: changing(3, ownTask, (id, turn) => {
    const moved = turn.random.chance(0.3) ? anyTask(turn) : undefined;
    const fields = { title: turn.mark, ...(moved ? { parent: moved.id } : { files: someGlobs(turn) }) };
    return { words: ["edit", id, ...flags(fields)], input: fields, effect: { fields } };
  }),
  "dep add": changing(2, anyTask, (id, { random, tasks }) => {
    const other = random.pick(tasks);
    return {
      words: ["dep", "add", id, other],
      input: { action: "depend", dependsOn: [other] },
      effect: { kind: "dependency", record: `${id} ${other}`, already: [{}] },
    };
  }),
};
