import type { Task } from "@yardmaster/memory-core";
import { page, pageOfText } from "../results.js";
import { flag, needed, paging, text, texts, toolWithActions, whole } from "../tool.js";

const NOTES_SHOWN = 5;

function inBrief({ id, title, status, ready, priority, assignee, parent, dependsOn }: Task): object {
  return { id, title, status, ready, priority, assignee, parent, dependsOn };
}

function changed({ createdAt, createdBy, updatedAt, body, deferred, ...task }: Task): object {
  return task;
}

const tasks = toolWithActions({
  name: "tasks",
  description:
    "The shared task graph. claim without id takes the best ready task. text is the result for done, the reason for fail, cancel and reject, or the note. reserve keeps files (globs) to you.",
  effect: "destroys",
  actions: {
    next: ["label", "parent"],
    list: ["label", "parent", "assignee", "all"],
    show: ["id"],
    notes: ["id"],
    why: ["id"],
    status: [],
    add: ["id", "title", "body", "dependsOn", "parent", "priority", "labels", "files"],
    edit: ["id", "title", "body", "parent", "priority", "labels", "files", "token"],
    depend: ["id", "dependsOn", "token"],
    undepend: ["id", "dependsOn", "token"],
    claim: ["id", "label", "parent", "lease", "assignee"],
    done: ["id", "text", "review", "token"],
    fail: ["id", "text", "token"],
    release: ["id", "token"],
    renew: ["id", "lease", "token"],
    note: ["id", "text", "token"],
    assign: ["id", "assignee", "token"],
    approve: ["id", "text"],
    reject: ["id", "text"],
    cancel: ["id", "text", "token"],
    reopen: ["id", "token"],
    reserve: ["files", "id", "lease", "text", "token"],
    unreserve: ["files"],
  },
  input: {
    id: text,
    title: text,
    body: text,
    text,
    dependsOn: texts,
    parent: text,
    priority: whole.describe("0 first, to 4"),
    label: text,
    labels: texts,
    files: texts,
    assignee: text,
    lease: text.describe("e.g. 15m"),
    token: text,
    review: flag,
    all: flag,
    ...paging,
  },
  async run({ tasks }, input) {
    const { id, dependsOn, parent, label, files, assignee, lease, token, review, all } = input;
    const { title, body, priority, labels } = input;
    const fields = { title, body, parent, priority, labels, files };
    const task = (): string => needed(input, "id");
    const reasoned = { token, reason: input.text };
    switch (input.action) {
      case "next":
        return page(input, (limit) => tasks.next({ ...limit, label, parent }), inBrief);
      case "list":
        return page(input, (limit) => tasks.list({ ...limit, label, parent, assignee, all }), inBrief);
      case "show": {
        const { notes, ...detail } = await tasks.show(task());
        const shown = { ...detail, noteCount: notes.length, latestNotes: notes.slice(-NOTES_SHOWN) };
        return pageOfText(shown, "body", input);
      }
      case "notes": {
        const { notes } = await tasks.show(task());
        return page(input, async () => ({ items: notes, total: notes.length }));
      }
      case "why":
        return tasks.why(task());
      case "status": {
        const progress = await tasks.status();
        return { ...progress, claims: progress.claims.map(inBrief), failed: progress.failed.map(inBrief) };
      }
      case "add":
        return changed(await tasks.add({ ...fields, id, title: needed(input, "title"), dependsOn }));
      case "edit":
        return changed(await tasks.edit(task(), { ...fields, token }));
      case "depend":
        return changed(await tasks.addDependencies(task(), needed(input, "dependsOn"), { token }));
      case "undepend":
        return changed(await tasks.removeDependencies(task(), needed(input, "dependsOn"), { token }));
      case "claim":
        return tasks.claim({ id, label, parent, lease, assignee });
      case "done":
        return changed(await tasks.done(task(), { token, review, result: input.text }));
      case "fail":
        return changed(await tasks.fail(task(), reasoned));
      case "cancel":
        return changed(await tasks.cancel(task(), reasoned));
      case "release":
        return changed(await tasks.release(task(), { token }));
      case "renew":
        return changed(await tasks.renew(task(), { token, lease }));
      case "reopen":
        return changed(await tasks.reopen(task(), { token }));
      case "assign":
        return changed(await tasks.assign(task(), assignee ?? null, { token }));
      case "approve":
        return changed(await tasks.approve(task(), { comment: input.text }));
      case "reject":
        return changed(await tasks.reject(task(), needed(input, "text")));
      case "note":
        return { ...(await tasks.note(task(), needed(input, "text"), { token })), text: undefined };
      case "reserve":
        return tasks.reserve(needed(input, "files"), { task: id, lease, token, reason: input.text });
      case "unreserve":
        return tasks.unreserve(files);
    }
  },
});

const share = toolWithActions({
  name: "share",
  description:
    "Other agents: who is active, messages (to an agent, a worktree or all), what changed, and shared state (write, read).",
  effect: "adds",
  actions: {
    who: [],
    send: ["to", "text", "replyTo"],
    inbox: [],
    ack: ["ids", "all"],
    feed: [],
    write: ["text", "agent"],
    read: ["agent"],
    list: [],
  },
  input: {
    to: text,
    text,
    replyTo: text,
    ids: texts,
    all: flag,
    agent: text,
    ...paging,
  },
  async run({ share, caller }, input) {
    switch (input.action) {
      case "who":
        return page(input, (limit) => share.who(limit));
      case "send":
        return {
          ...(await share.send({
            to: needed(input, "to"),
            text: needed(input, "text"),
            replyTo: input.replyTo,
          })),
          text: undefined,
        };
      case "inbox":
        return page(input, (limit) => share.inbox(limit));
      case "ack":
        return { acknowledged: (await share.ack(input.all ? "all" : needed(input, "ids"))).total };
      case "feed":
        return share.feed({ limit: Math.min(input.limit || 20, 30) });
      case "write":
        return share.write(input.agent ?? caller.name, needed(input, "text"));
      case "read":
        return pageOfText(await share.read(needed(input, "agent")), "content", input);
      case "list":
        return page(input, (limit) => share.list(limit));
    }
  },
});

const checkpoints = toolWithActions({
  name: "checkpoints",
  description:
    "Save the workspace's files with the memory, and roll back. id is an id, a label or latest. undo takes a restore back.",
  effect: "destroys",
  actions: {
    save: ["label", "workspace"],
    list: ["workspace"],
    diff: ["id", "paths", "workspace"],
    restore: ["id", "paths", "dryRun", "workspace"],
    undo: ["dryRun", "workspace"],
  },
  input: {
    id: text,
    label: text,
    paths: texts,
    dryRun: flag,
    workspace: text,
    ...paging,
  },
  async run({ checkpoints, workspace }, input) {
    const { paths, dryRun } = input;
    const result = await {
      save: () => checkpoints.save(input.label),
      list: () =>
        page(
          input,
          (limit) => checkpoints.list(limit),
          ({ id, label, automatic, createdAt }) => ({ id, label, automatic, createdAt }),
        ),
      diff: async () => {
        const diff = await checkpoints.diff(needed(input, "id"), { paths, patch: paths !== undefined });
        return pageOfText({ ...diff, patch: diff.patch ?? "" }, "patch", input);
      },
      restore: () => checkpoints.restore(needed(input, "id"), { paths, dryRun }),
      undo: () => checkpoints.undo({ dryRun }),
    }[input.action]();
    return { ...result, workspace };
  },
});

export const WORK_TOOLS = [tasks, share, checkpoints];
