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
  /** The latest that a claim on `id` was given. */
  token: string;
}

/** `NOT_HOLDER` stands for either refusal of a change to another's claim. */
type Refusal = ErrorCode | "NOT_HOLDER" | undefined;

interface Verb {
  real(tasks: Tasks, call: Call): Promise<unknown>;
  /** Changes the model, or says why the call is refused. */
  model(model: Model, call: Call): Refusal;
}

type Change = (task: ModelTask, call: Call, model: Model) => Refusal;

const OPEN = { status: "open", claim: null, finisher: null, approver: null } as const;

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

function grantBest(ready: ModelTask[], call: Call, model: Model): Refusal {
  const best = ready.find((task) => model.isFreeFor(task, call.agent));
  return best ? grant(best, call, model) : "NOTHING_TO_CLAIM";
}

function finish(status: "done" | "review"): Verb["model"] {
  return asHolder((task, { agent }, model) => {
    if (["done", status].includes(task.status) && task.finisher === agent) return undefined;
    if (!isActive(task)) return "WRONG_STATUS";
    if (model.blockers(task).length > 0) return "TASK_BLOCKED";
    return set(task, { status, finisher: agent, deferredUntil: status === "done" ? 0 : task.deferredUntil });
  });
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
    model: (model, call) => grantBest(model.ready(), call, model),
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
  claimWithin: {
    real: (tasks, { other, amount }) => tasks.claim({ parent: other, lease: amount }),
    model: (model, call) => {
      if (!model.find(call.other)) return "NOT_FOUND";
      const isBelow = (task: ModelTask): boolean =>
        model
          .line(task)
          .slice(1)
          .some(({ id }) => id === call.other);
      return grantBest(model.ready().filter(isBelow), call, model);
    },
  },
  done: { real: (tasks, { id }) => tasks.done(id), model: finish("done") },
  doneByToken: {
    real: (tasks, { id, token }) => tasks.done(id, { token }),
    model: (model, call) => {
      const task = model.find(call.id);
      if (task === undefined) return "NOT_FOUND";
      return task.claim ? finish("done")(model, { ...call, agent: task.claim.holder }) : "NOT_HOLDER";
    },
  },
  doneByOldToken: {
    real: (tasks, { id }) => tasks.done(id, { token: "old" }),
    model: (model, { id }) => (model.find(id) ? "NOT_HOLDER" : "NOT_FOUND"),
  },
  submit: { real: (tasks, { id }) => tasks.done(id, { review: true }), model: finish("review") },
  approve: {
    real: (tasks, { id }) => tasks.approve(id),
    model: asHolder((task, { agent }, model) => {
      if (task.status === "done" && task.approver === agent) return undefined;
      if (task.status !== "review") return "WRONG_STATUS";
      if (task.finisher === agent) return "OWN_WORK";
      if (model.blockers(task).length > 0) return "TASK_BLOCKED";
      return set(task, { status: "done", approver: agent, deferredUntil: 0 });
    }),
  },
  reject: {
    real: (tasks, { id }) => tasks.reject(id, "Not yet"),
    model: asHolder((task) =>
      task.status === "review" ? set(task, { ...OPEN, keptFor: task.finisher }) : "WRONG_STATUS",
    ),
  },
  note: {
    real: (tasks, { id }) => tasks.note(id, "Seen"),
    // Open to all, but only the holder's renews the lease.
    model: (model, call) =>
      asHolder(() => undefined)(model, call) === "NOT_FOUND" ? "NOT_FOUND" : undefined,
  },
  prioritise: {
    real: (tasks, { id, amount }) => tasks.edit(id, { priority: amount }),
    model: asHolder((task, { amount }) => set(task, { priority: amount })),
  },
  extend: {
    real: (tasks, { id, amount }) => tasks.renew(id, { lease: amount }),
    model: asHolder((task, call, model) =>
      task.status === "claimed" ? grant(task, call, model) : "WRONG_STATUS",
    ),
  },
  takeBack: {
    real: (tasks, { id }) => tasks.release(id, { force: true }),
    model: (model, call) =>
      whileActive(() => OPEN)(model, { ...call, agent: model.find(call.id)?.claim?.holder ?? "" }),
  },
  reopenFailed: {
    real: (tasks) => tasks.reopenFailed(),
    model: (model) => {
      for (const task of model.tasks) if (task.status === "failed") set(task, OPEN);
      return undefined;
    },
  },
  shelve: {
    real: (tasks, { id }) => tasks.defer(id),
    model: whileActive(() => ({ ...OPEN, deferredUntil: Infinity })),
  },
  unassign: {
    real: (tasks, { id }) => tasks.assign(id, null),
    model: whileActive(() => ({ keptFor: null })),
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
