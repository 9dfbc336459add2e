import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readTranscript } from "./index.js";
import { claude, codex, digestOf, gemini, scratch, write } from "./transcripts.test-support.js";

describe("Claude Code", () => {
  it("takes as prompts only what a person typed", async () => {
    const digest = await digestOf([
      { type: "summary", summary: "An earlier conversation", leafUuid: "u0" },
      claude.user("<command-name>/clear</command-name>"),
      claude.user("Caveat", { isMeta: true }),
      claude.user("Look around", { isSidechain: true }),
      claude.user("So far", { isCompactSummary: true }),
      claude.user("<ide_selection>x</ide_selection> Fix the parser"),
      { type: "attachment", attachment: { type: "hook_additional_context", content: "From a hook" } },
      { type: "attachment", attachment: { type: "queued_command", prompt: "And the docs" } },
    ]);
    expect(digest).toMatchObject({
      prompts: ["Fix the parser", "And the docs"],
      compactionSummary: "So far",
      title: null,
    });
  });

  it("counts a response once, by its largest usage", async () => {
    const { tokens } = await digestOf([
      claude.assistant("a", [], 6),
      claude.assistant("b", [], 1),
      claude.assistant("a", [], 276),
    ]);
    expect(tokens).toEqual({ input: 4, output: 277, cacheRead: 200, cacheWrite: 0 });
  });

  it("says what fixed an error, and leaves out failed edits and refusals", async () => {
    const digest = await digestOf([
      claude.user("Go"),
      ...claude.tool(
        "1",
        "Bash",
        { command: "npm test" },
        "Exit code 1\nrunning\rTypeError: x is null",
        true,
      ),
      ...claude.tool("2", "Edit", { file_path: "/app/b.ts" }, "The user doesn't want to proceed", true),
      ...claude.tool("3", "Edit", { file_path: "/app/a.ts" }),
      ...claude.tool("4", "Bash", { command: "git status" }),
      ...claude.tool("5", "Bash", { command: "npm test" }),
    ]);
    expect(digest.filesModified).toEqual(["/app/a.ts"]);
    expect(digest.errors).toEqual([
      { error: "`npm test` failed: TypeError: x is null", fixedBy: "It worked after editing a.ts" },
    ]);
  });

  it("follows to-dos that are created and updated one by one", async () => {
    const { todos } = await digestOf([
      ...claude.tool("1", "TaskCreate", { subject: "Parse" }, "Task #1 created"),
      ...claude.tool("2", "TaskCreate", { subject: "Print" }, "Task #2 created"),
      ...claude.tool("3", "TaskUpdate", { taskId: "1", status: "completed" }),
    ]);
    expect(todos).toEqual([
      { text: "Parse", status: "completed" },
      { text: "Print", status: "pending" },
    ]);
  });

  it("adds the edits and usage of its own subagents, once", async () => {
    const folder = scratch();
    const edit = (path: string, sessionId = "s1") =>
      claude
        .tool(path, "Write", { file_path: path })
        .map((record) => ({ ...record, sessionId, isSidechain: true }));
    const file = write(join(folder, "s1.jsonl"), [claude.user("Go")]);
    write(join(folder, "s1/subagents/workflows/w/agent-a.jsonl"), edit("a"));
    write(join(folder, "s1/subagents/agent-new.jsonl"), "");
    const { state } = await readTranscript(file);
    write(join(folder, "agent-b.jsonl"), edit("b"));
    write(join(folder, "agent-c.jsonl"), edit("c", "other"));
    const { digest } = await readTranscript(file, { resume: state });
    expect(digest).toMatchObject({ filesModified: ["a", "b"], tokens: { output: 2 }, context: { used: 0 } });
  });
});

describe("Codex", () => {
  it.each([
    ["shell", { command: ["bash", "-lc", "make"] }, '{"output":"no rule","metadata":{"exit_code":2}}'],
    ["shell_command", { command: "make" }, "Exit code: 2\nOutput:\nno rule"],
    ["exec_command", { cmd: "make" }, "Process exited with code 2\nOutput:\nno rule"],
  ])("sees that a %s call failed", async (name, input, output) => {
    const { errors } = await digestOf([codex.meta(), ...codex.tool("1", name, input, output)]);
    expect(errors).toEqual([{ error: "`make` failed: no rule", fixedBy: null }]);
  });

  it("lists the patches that applied, and does not add up repeated totals", async () => {
    const digest = await digestOf([
      codex.meta(),
      ...codex.tool("1", "apply_patch", "*** Update File: a.ts\n*** Move to: b.ts", "Success."),
      ...codex.tool("2", "apply_patch", "*** Update File: c.ts", "apply_patch verification failed"),
      ...[100, 100, 250].map(codex.tokens),
    ]);
    expect(digest).toMatchObject({
      filesModified: ["a.ts", "b.ts"],
      tokens: { input: 240, cacheRead: 10, output: 5 },
      context: { window: 9000 },
    });
  });

  it("reads paginated items, without the history that a fork inherited", async () => {
    const items = [
      { type: "UserMessage", content: [{ text: "The parent's" }] },
      { type: "UserMessage", content: [{ text: "Its own" }] },
      { type: "FileChange", status: "completed", changes: { "/app/a.ts": {} } },
      { type: "CommandExecution", command: ["make"], exit_code: 1 },
    ].map((item, index) => ({ ordinal: index + 2, ...codex.event("item_completed", { item }) }));
    const digest = await digestOf([
      codex.meta({ subagent_history_start_ordinal: 3 }),
      codex.meta({ id: "parent" }),
      ...items,
    ]);
    expect(digest).toMatchObject({
      sessionId: "t1",
      prompts: ["Its own"],
      filesModified: ["/app/a.ts"],
      errors: [{ error: "`make` failed" }],
    });
  });

  it("tells inherited turns by their ids where there are no ordinals", async () => {
    const id = (time: number) => `0190000${time}-0000-7000-8000-000000000000`;
    const turn = (time: number) => [
      codex.event("task_started", { turn_id: id(time) }),
      codex.event("user_message", { message: `At ${time}` }),
    ];
    const { prompts } = await digestOf([
      codex.meta({ id: id(3) }),
      codex.meta({ id: id(1) }),
      ...turn(2),
      ...turn(4),
    ]);
    expect(prompts).toEqual(["At 4"]);
  });

  it("reads files without an envelope", async () => {
    const user = (text: string) => ({ type: "message", role: "user", content: [{ text }] });
    const digest = await digestOf([
      { id: "t1", timestamp: "2025-07-01T10:00:00Z", instructions: null },
      { record_type: "state" },
      user("<environment_context><cwd>/app</cwd></environment_context>"),
      user("Go"),
    ]);
    expect(digest).toMatchObject({
      platform: "codex",
      cwd: "/app",
      prompts: ["Go"],
      skipped: { unknownRecords: 0 },
    });
  });
});

describe("Gemini CLI", () => {
  const edit = { id: "c", name: "replace", args: { file_path: "a.ts" }, status: "success" };

  it("replays repeated ids, rewinds and compression", async () => {
    const digest = await digestOf([
      gemini.meta,
      gemini.user("1", "First"),
      gemini.says("2", ""),
      gemini.says("2", "", [edit]),
      gemini.says("2", "Edited", [edit]),
      gemini.user("3", "Taken back"),
      { $rewindTo: "3" },
      gemini.user("4", "Second"),
      {
        $set: {
          messages: [gemini.user("5", "<state_snapshot>So far</state_snapshot>"), gemini.user("4", "Second")],
        },
      },
    ]);
    expect(digest).toMatchObject({
      prompts: ["First", "Second"],
      promptCount: 2,
      toolCalls: { replace: 1 },
      tokens: { input: 30, output: 7, cacheRead: 20 },
      compactions: 1,
      compactionSummary: "So far",
    });
  });

  it.each([0, 2])("reads a document indented by %i as it does the log", async (indent) => {
    const messages = [gemini.user("1", "Go"), gemini.says("2", "Edited", [edit])];
    expect(await digestOf(JSON.stringify({ ...gemini.meta, messages }, null, indent))).toEqual(
      await digestOf([gemini.meta, ...messages]),
    );
  });
});
