import type { ErrorCode } from "../errors.js";
import { isActive, type Model, type ModelTask } from "./model.test-support.js";
import type { Tasks } from "./tasks.js";

/** One random call. Each verb takes what it needs from it. */
export interface Call {
  agent: string;
  id: string;
  other: string;
  /** From 1 to 4: a priority, or milliseconds. */
  amount: number;
}

/** `NOT_HOLDER` stands for either refusal of a change to another's claim. */
type Refusal = ErrorCode | "NOT_HOLDER" | undefined;

interface Verb {
  real(tasks: Tasks, call: Call): Promise<unknown>;
  /** Changes the model, or says why the call is refused. */
  model(model: Model, call: Call): Refusal;
}

type Change = (task: ModelTask, call: Call, model: Model) => Refusal;

const OPEN = { status: "open", claim: null, finisher: null } as const;

function set(task: ModelTask, fields: Partial<ModelTask>): undefined {
  Object.assign(task, fields);
}

function asHolder(change: Change): Verb["model"] {
  return (model, call) => {
    const task = model.find(call.id);
    if (task === undefined) return "NOT_FOUND";
    if (task.status === "claimed" && task.claim?.holder !== call.agent) return "NOT_HOLDER";
    if (task.claim) task.claim.ends = model.now + task.claim.lease;
    return change(task, call, model);
  };
}

function whileActive(
  fields: (task: ModelTask, call: Call, model: Model) => Partial<ModelTask>,
): Verb["model"] {
  return asHolder((task, call, model) =>
    isActive(task) ? set(task, fields(task, call, model)) : "WRONG_STATUS",
  );
}

function add(model: Model, { id, amount }: Call, parent: string | null, dependsOn: string[]): Refusal {
  if (model.find(id)) return "ALREADY_EXISTS";
  if (parent !== null && !model.find(parent)) return "NOT_FOUND";
  model.tasks.push({ ...OPEN, id, priority: amount, parent, dependsOn, deferredUntil: 0, keptFor: null });
  return undefined;
}

function grant(task: ModelTask, { agent, amount }: Call, { now }: Model): undefined {
  set(task, { status: "claimed", claim: { holder: agent, lease: amount, ends: now + amount } });
}

export const VERBS = {
  addAfter: {
    real: (tasks, { id, other, amount }) =>
      tasks.add({ id, title: id, priority: amount, dependsOn: [other] }),
    model: (model, call) => add(model, call, null, [call.other]),
  },
  addChild: {
    real: (tasks, { id, other, amount }) => tasks.add({ id, title: id, priority: amount, parent: other }),
    model: (model, call) => add(model, call, call.other, []),
  },
  add: {
    real: (tasks, { id, amount }) => tasks.add({ id, title: id, priority: amount }),
    model: (model, call) => add(model, call, null, []),
  },
  claimBest: {
    real: (tasks, { amount }) => tasks.claim({ lease: amount }),
    model: (model, call) => {
      const best = model.ready().find((task) => model.isFreeFor(task, call.agent));
      return best ? grant(best, call, model) : "NOTHING_TO_CLAIM";
    },
  },
  claim: {
    real: (tasks, { id, amount }) => tasks.claim({ id, lease: amount }),
    model: (model, call) => {
      const task = model.find(call.id);
      if (task === undefined) return "NOT_FOUND";
      if (!isActive(task)) return "WRONG_STATUS";
      if (model.isHeld(task) || !model.isFreeFor(task, call.agent)) return "NOT_HOLDER";
      return model.obstacles(task).length > 0 ? "TASK_BLOCKED" : grant(task, call, model);
    },
  },
  done: {
    real: (tasks, { id }) => tasks.done(id),
    model: asHolder((task, { agent }, model) => {
      if (task.status === "done" && task.finisher === agent) return undefined;
      if (!isActive(task)) return "WRONG_STATUS";
      if (model.blockers(task).length > 0) return "TASK_BLOCKED";
      return set(task, { status: "done", finisher: agent, deferredUntil: 0 });
    }),
  },
  fail: {
    real: (tasks, { id }) => tasks.fail(id),
    model: asHolder((task, { agent }) => {
      if (task.status === "failed" && task.finisher === agent) return undefined;
      return isActive(task) ? set(task, { status: "failed", finisher: agent }) : "WRONG_STATUS";
    }),
  },
  cancel: {
    real: (tasks, { id }) => tasks.cancel(id),
    model: asHolder((task) => (task.status === "done" ? "WRONG_STATUS" : set(task, { status: "cancelled" }))),
  },
  renew: {
    real: (tasks, { id }) => tasks.renew(id),
    model: asHolder((task) => (task.status === "claimed" ? undefined : "WRONG_STATUS")),
  },
  release: { real: (tasks, { id }) => tasks.release(id), model: whileActive(() => OPEN) },
  reopen: {
    real: (tasks, { id }) => tasks.reopen(id),
    model: asHolder((task) => set(task, { ...OPEN, deferredUntil: 0 })),
  },
  defer: {
    real: (tasks, { id, amount }) => tasks.defer(id, { until: `${amount}ms` }),
    model: whileActive((_, { amount }, { now }) => ({ ...OPEN, deferredUntil: now + amount })),
  },
  assign: {
    real: (tasks, { id }) => tasks.assign(id, "agent-a"),
    model: whileActive((task) => ({ ...(task.claim?.holder === "agent-a" ? {} : OPEN), keptFor: "agent-a" })),
  },
  link: {
    real: (tasks, { id, other }) => tasks.addDependencies(id, [other]),
    model: asHolder((task, { other }) => set(task, { dependsOn: [...new Set([...task.dependsOn, other])] })),
  },
  unlink: {
    real: (tasks, { id, other }) => tasks.removeDependencies(id, [other]),
    model: asHolder((task, { other }) =>
      task.dependsOn.includes(other)
        ? set(task, { dependsOn: task.dependsOn.filter((id) => id !== other) })
        : "NOT_FOUND",
    ),
  },
  move: {
    real: (tasks, { id, other }) => tasks.edit(id, { parent: other }),
    model: asHolder((task, { other }, model) =>
      model.find(other) ? set(task, { parent: other }) : "NOT_FOUND",
    ),
  },
  detach: {
    real: (tasks, { id }) => tasks.edit(id, { parent: null }),
    model: asHolder((task) => set(task, { parent: null })),
  },
  remove: {
    real: (tasks, { id }) => tasks.remove(id),
    model: asHolder((task, _, model) => {
      if (model.tasks.some(({ parent }) => parent === task.id)) return "TASK_BLOCKED";
      model.tasks = model.tasks.filter((other) => other !== task);
      return undefined;
    }),
  },
} satisfies Record<string, Verb>;
