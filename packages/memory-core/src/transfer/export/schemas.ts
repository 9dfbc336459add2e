import * as z from "zod";
import { DOCUMENT_KINDS } from "../../documents/records.js";
import { YardmasterError } from "../../errors.js";
import { checkName, checkPath } from "../../input/text.js";
import { parseGlob } from "../../reservations/glob.js";
import { checkTaskId } from "../../tasks/fields.js";
import { TASK_STATUSES } from "../../tasks/types.js";
import { detailsSchema } from "./details.js";

// What a line may hold. Fields are written in the order that they have here.

/** A string that one of the core's own checks accepts. */
function checked(check: (value: string) => unknown): z.ZodString {
  return z.string().superRefine((value, context) => {
    try {
      check(value);
    } catch (error) {
      if (!(error instanceof YardmasterError)) throw error;
      context.addIssue({ code: "custom", message: error.message });
    }
  });
}

const LATEST_TIME = 8.64e15;

const text = z.string();
const name = checked((value) => checkName("name", value));
const word = checked((value) => checkPath("value", value));
const glob = checked((value) => [checkPath("glob", value), parseGlob(value)]);
const taskId = checked(checkTaskId);
const count = z.int().min(0);
const smallCount = z.int32().min(0);
const flag = z.int().min(0).max(1);
const fields = z.record(text, z.unknown());
export const time = z.int().min(-LATEST_TIME).max(LATEST_TIME);

/** Checked against a shape, yet kept as it came, with its keys in their own order. */
function shaped(shape: z.ZodRawShape): z.ZodType {
  const schema = z.object(shape);
  return z.custom((value) => schema.safeParse(value).success, `Expected ${Object.keys(shape).join(", ")}`);
}

export const task = z.strictObject({
  id: taskId,
  title: text,
  status: z.enum(TASK_STATUSES),
  priority: z.int().min(0).max(4),
  parent: taskId.nullable(),
  discoveredFrom: word.nullable(),
  labels: z.array(name),
  files: z.array(glob),
  deferredUntil: count.nullable(),
  keptFor: word.nullable(),
  holder: word.nullable(),
  claimedBy: word.nullable(),
  claimedIn: word.nullable(),
  token: word.nullable(),
  leaseMs: count.nullable(),
  leaseExpiresAt: time.nullable(),
  attempt: word.nullable(),
  parked: flag,
  displaced: z.array(shaped({ holder: word, claimedBy: word })),
  finishedBy: word.nullable(),
  finishedAt: time.nullable(),
  finishedIn: word.nullable(),
  branch: word.nullable(),
  commit: word.nullable(),
  approvedBy: word.nullable(),
  archived: flag,
  createdBy: word,
  createdAt: time,
  ordinal: count,
  updatedAt: time,
  feedback: text.nullable(),
  result: text.nullable(),
  body: text,
});

export const dependency = z.strictObject({ task: taskId, dependsOn: taskId });

export const note = z.strictObject({
  id: name,
  task: taskId,
  ordinal: count,
  agent: word,
  createdAt: time,
  text,
});

export const attempt = z.strictObject({
  id: word,
  task: taskId,
  number: smallCount,
  run: word,
  agent: word,
  startedAt: time,
  endedAt: time.nullable(),
  reported: z.enum(["done", "review", "failed"]).nullable(),
  outcome: z.enum(["done", "review", "failed", "later", "waiting", "lost", "interrupted"]).nullable(),
  branch: word.nullable(),
  cause: text.nullable(),
  summary: text.nullable(),
});

export const reservation = z.strictObject({
  id: name,
  glob,
  agent: word,
  workspace: word,
  task: taskId.nullable(),
  token: word.nullable(),
  expiresAt: time.nullable(),
  parked: flag,
  reason: text.nullable(),
});

export const state = z.strictObject({
  agent: name,
  version: smallCount,
  archived: flag,
  updatedAt: time,
  updatedBy: word,
  content: text,
});

export const message = z.strictObject({
  id: name,
  ordinal: count,
  createdAt: time,
  sender: word,
  recipient: word,
  thread: word,
  replyTo: word.nullable(),
  pending: flag,
  text,
});

export const receipt = z.strictObject({ message: name, agent: word });

export const decision = z.strictObject({
  id: name,
  topic: name,
  ordinal: count,
  createdAt: time,
  agent: word,
  task: word.nullable(),
  supersedes: word.nullable(),
  tags: z.array(name),
  decision: text,
  alternatives: z.array(text),
  reasoning: text,
});

export const document = z
  .strictObject({
    kind: z.enum(DOCUMENT_KINDS),
    name,
    state: z.enum(["active", "archived", "forgotten"]),
    version: smallCount,
    type: word.nullable(),
    module: word.nullable(),
    pinned: flag,
    expiresAt: time.nullable(),
    purgedAt: time.nullable(),
    createdAt: time,
    updatedAt: time,
    updatedBy: word,
    file: word.nullable(),
    verbatim: flag,
    tags: z.array(word),
    description: text,
    frame: shaped({ before: text, after: text, lineEnding: z.enum(["\n", "\r\n"]) }).nullable(),
    details: fields,
    body: text,
    archive: text,
  })
  .superRefine(({ kind, details }, context) => {
    for (const { path, message } of detailsSchema(kind, details)?.safeParse(details).error?.issues ?? [])
      context.addIssue({ code: "custom", path: ["details", ...path], message });
  });

// These two become the names of files and arguments of git.
const madeId = z.string().regex(/^\w[\w-]*$/);
const objectId = z.string().regex(/^[0-9a-f]+$/);

export const checkpoint = z.strictObject({
  id: madeId,
  workspace: madeId,
  position: count,
  personalPosition: count,
  automatic: flag,
  label: word.nullable(),
  agent: word,
  createdAt: time,
  snapshot: shaped({ tree: objectId, fileCount: count, skipped: z.array(fields) }),
});

export const restore = z.strictObject({
  workspace: madeId,
  target: madeId,
  undoTo: madeId,
  finished: flag,
  scope: shaped({ files: z.boolean(), memory: z.boolean(), paths: z.array(text), all: z.boolean() }),
});

export const step = z.strictObject({
  id: name,
  verb: z.enum(["archive", "summarize", "dedupe", "prune", "maintain"]),
  agent: word,
  createdAt: time,
  operation: count,
  undoneIn: count.nullable(),
  marked: z.array(word),
});

export const workspace = z.strictObject({ id: madeId, path: text });

export const synced = z.strictObject({ id: word, marks: fields });

export const entry = z.strictObject({
  seq: count.min(1),
  operation: count,
  at: time,
  agent: word,
  workspace: madeId.nullable(),
  kind: word,
  record: word,
  action: word,
  before: fields.nullable(),
  after: fields.nullable(),
});
