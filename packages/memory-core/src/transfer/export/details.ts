import * as z from "zod";
import type { DocumentKind } from "../../documents/records.js";

// What the readers of each kind of document take for granted in its `details`.

const text = z.string();
const texts = z.array(text);
const time = z.number().min(-8.64e15).max(8.64e15);
const numbers = z.record(text, z.number());

const handoff = z.object({
  fileName: text.regex(/^[^/\0]+$/, "Expected a file's name, without a folder"),
  createdAt: time,
  supersedes: texts,
  copies: z.record(text, z.object({ signature: text, digest: text })),
  digests: texts,
});

const captured = z.object({
  file: text,
  platform: text,
  sessionId: text.nullable(),
  branch: text.nullable(),
  model: text.nullable(),
  title: text.nullable(),
  startedAt: time.nullable(),
  endedAt: time.nullable(),
  prompts: texts,
  promptCount: z.number(),
  lastReply: text,
  compactionSummary: text,
  todos: z.array(z.object({ text, status: text })),
  filesModified: texts,
  errors: z.array(z.object({ error: text, fixedBy: text.nullable() })),
  guesses: z.record(z.enum(["decisions", "findings", "questions", "finished", "pending"]), texts),
  tokens: numbers,
  toolCalls: numbers,
});

const sources = z.object({
  key: text,
  day: text,
  captured: captured.nullable(),
  said: z.object({
    summary: text,
    decisions: z.array(z.object({ topic: text, decision: text, reasoning: text })),
    pitfalls: z.array(z.object({ problem: text, solution: text })),
    nextSteps: texts,
    finished: texts,
    files: texts,
  }),
});

const daily = z.object({ lines: texts.optional() });

export function detailsSchema(kind: DocumentKind, details: object): z.ZodType | undefined {
  if (kind === "handoff") return handoff;
  if (kind === "daily") return daily;
  // A conversation that was written by hand has no sources.
  return kind === "conversation" && "key" in details ? sources : undefined;
}
