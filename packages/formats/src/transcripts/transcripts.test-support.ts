import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { readTranscript } from "./index.js";

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "yd-transcripts-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const jsonl = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export function write(file: string, content: object[] | string) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : jsonl(content));
  return file;
}

export async function digestOf(content: object[] | string, options = {}) {
  return (await readTranscript(write(join(scratch(), "s1.jsonl"), content), options)).digest;
}

export const claude = {
  user: (content: unknown, more = {}) => ({
    type: "user",
    sessionId: "s1",
    cwd: "/app",
    message: { content },
    ...more,
  }),
  assistant: (id: string, content: object[], output = 1) => ({
    type: "assistant",
    sessionId: "s1",
    message: { id, content, usage: { input_tokens: 2, cache_read_input_tokens: 100, output_tokens: output } },
  }),
  says: (text: string) => claude.assistant("", [{ type: "text", text }]),
  tool: (id: string, name: string, input: object, content = "ok", failed = false) => [
    claude.assistant(id, [{ type: "tool_use", id, name, input }]),
    claude.user([{ type: "tool_result", tool_use_id: id, content, is_error: failed }]),
  ],
};

export const codex = {
  meta: (more = {}) => ({ type: "session_meta", payload: { id: "t1", cwd: "/app", ...more } }),
  event: (type: string, more: object) => ({ type: "event_msg", payload: { type, ...more } }),
  tool: (id: string, name: string, input: object | string, output: string) => [
    {
      type: "response_item",
      payload: {
        type: "function_call",
        call_id: id,
        name,
        ...(typeof input === "string" ? { input } : { arguments: JSON.stringify(input) }),
      },
    },
    { type: "response_item", payload: { type: "function_call_output", call_id: id, output } },
  ],
  tokens: (input: number) =>
    codex.event("token_count", {
      info: {
        total_token_usage: { input_tokens: input, cached_input_tokens: 10, output_tokens: 5 },
        model_context_window: 9000,
      },
    }),
};

export const gemini = {
  meta: { sessionId: "g1", projectHash: "abc" },
  user: (id: string, text: string) => ({ id, type: "user", content: [{ text }] }),
  says: (id: string, content: string, toolCalls: object[] = []) => ({
    id,
    type: "gemini",
    content,
    toolCalls,
    tokens: { input: 50, cached: 20, output: 3, thoughts: 4 },
  }),
};
