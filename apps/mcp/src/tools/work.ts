import type { Task } from "@yardmaster/memory-core";
import { z } from "zod";
import { page, pageOfText } from "../results.js";
import { flag, needed, paging, text, texts, tool, whole } from "../tool.js";

function inBrief({ id, title, status, ready, priority, assignee, parent, dependsOn }: Task): object {
  return { id, title, status, ready, priority, assignee, parent, dependsOn };
}

function changed({ createdAt, createdBy, updatedAt, body, deferred, ...task }: Task): object {
  return task;
}

const tasks = tool({
  name: "tasks",
  description:
    "The shared task graph. claim without id takes the best ready task. text is the result for done, the reason for fail, cancel and reject, or the note. reserve keeps files (globs) to you.",
  effect: "destroys",
  input: {
    action: z.enum([
      "next",
      "list",
      "show",
      "why",
      "status",
      "add",
      "edit",
      "depend",
      "claim",
      "done",
      "fail",
      "release",
      "renew",
      "note",
      "assign",
      "approve",
      "reject",
      "cancel",
      "reopen",
      "reserve",
      "unreserve",
    ]),
    id: text,
    title: text,
    body: text,
    text,
    dependsOn: texts,
    parent: text,
    priority: whole.describe("0 first, to 4"),
    label: text,
    files: texts,
    assignee: text,
    lease: text.describe("e.g. 15m"),
    token: text,
    review: flag,
    all: flag,
    ...paging,
  },
  async run({ tasks }, input) {
    const {
      id,
      title,
      body,
      dependsOn,
      parent,
      priority,
      label,
      files,
      assignee,
      lease,
      token,
      review,
      all,
    } = input;
    const fields = {
      title,
      body,
      parent,
      priority,
      labels: label === undefined ? undefined : [label],
      files,
    };
    const task = (): string => needed(input, "id");
    const reasoned = { token, reason: input.text };
    switch (input.action) {
      case "next":
        return page(input, (limit) => tasks.next({ ...limit, label, parent }), inBrief);
      case "list":
        return page(input, (limit) => tasks.list({ ...limit, label, parent, assignee, all }), inBrief);
      case "show":
        return pageOfText(await tasks.show(task()), "body", input);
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

const share = tool({
  name: "share",
  description:
    "Other agents: who is active, messages (to an agent, a worktree or all; ack without ids clears the inbox), what changed, and shared state (write, read).",
  effect: "adds",
  input: {
    action: z.enum(["who", "send", "inbox", "ack", "feed", "write", "read", "list"]),
    to: text,
    text,
    replyTo: text,
    ids: texts,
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
      case "inbox": {
        // Whole messages, and so fewer of them.
        const { items, total } = await share.inbox({
          limit: (input.offset ?? 0) + Math.min(input.limit || 5, 5),
        });
        return { items: items.slice(input.offset), total };
      }
      case "ack":
        return { acknowledged: (await share.ack(input.ids ?? "all")).total };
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

const checkpoints = tool({
  name: "checkpoints",
  description:
    "Save the workspace's files with the memory, and roll back. id is an id, a label or latest. undo takes a restore back.",
  effect: "destroys",
  input: {
    action: z.enum(["save", "list", "diff", "restore", "undo"]),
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
