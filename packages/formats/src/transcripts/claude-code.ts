import { commandCall, editCall, otherCall } from "./calls.js";
import type { Call } from "./notes.js";
import type { Recorder } from "./recorder.js";
import { count, type Fields, fields, objects, parts, text } from "./values.js";

const BOOKKEEPING = [
  "progress",
  "file-history-snapshot",
  "queue-operation",
  "last-prompt",
  "permission-mode",
  "mode",
  "agent-name",
  "pr-link",
  "worktree-state",
];
const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const NOT_TYPED =
  /^(?:<(?:command-(?:name|message)|local-command-\w+|bash-(?:input|stdout|stderr)|task-notification|teammate-message)[> ]|\[Request interrupted by user)/;
// A refusal carries the same flag as a failure, and only its wording tells them apart.
const REFUSAL = /^(?:The user doesn't want to|\[Request interrupted by user)/;

export function isClaudeCode(record: Fields): boolean {
  const type = text(record.type);
  if (type === "user" || type === "assistant") return "content" in fields(record.message);
  return type !== "" && ("sessionId" in record || "leafUuid" in record || type === "file-history-snapshot");
}

/** Takes in one record, and says whether its type is known. */
export function takeClaudeCode(record: Fields, recorder: Recorder): boolean {
  const main = record.isSidechain !== true;
  recorder.time(record.timestamp);
  if (main || !recorder.notes.sessionId) recorder.session(record.sessionId, record.cwd, record.gitBranch);
  switch (record.type) {
    case "user":
      takeUser(record, main, recorder);
      return true;
    case "assistant":
      takeAssistant(record, main, recorder);
      return true;
    case "attachment": {
      const { type, prompt, commandMode = "prompt" } = fields(record.attachment);
      if (main && type === "queued_command" && commandMode === "prompt")
        recorder.prompt(parts(prompt), NOT_TYPED);
      return true;
    }
    case "system":
      if (main && record.subtype === "compact_boundary") {
        recorder.notes.compactions += 1;
        recorder.notes.context.used = 0;
      }
      return true;
    case "summary":
      // One that opens a file is the title of an earlier conversation.
      if (recorder.notes.promptCount > 0) recorder.title(record.summary);
      return true;
    case "ai-title":
    case "custom-title":
      recorder.title(record.customTitle ?? record.aiTitle, record.type === "custom-title");
      return true;
    default:
      return BOOKKEEPING.includes(text(record.type));
  }
}

function takeUser(record: Fields, main: boolean, recorder: Recorder): void {
  const { content } = fields(record.message);
  const results = objects(content).filter(({ type }) => type === "tool_result");
  for (const result of results) takeResult(result, fields(record.toolUseResult), recorder);
  if (!main || results.length > 0) return;
  const sentByAgent = "senderTaskId" in fields(record.origin);
  if (record.isCompactSummary === true) recorder.summary(parts(content).join("\n"));
  else if (record.isMeta !== true && !sentByAgent) recorder.prompt(parts(content), NOT_TYPED);
}

function takeResult(result: Fields, details: Fields, recorder: Recorder): void {
  const call = recorder.close(text(result.tool_use_id));
  if (!call) return;
  if (result.is_error === true) {
    const output = parts(result.content).join("\n");
    if (!REFUSAL.test(output)) recorder.failed(call, output);
  } else if (call.kind === "todo") {
    const id = fields(details.task).id ?? /#(\w+)/.exec(parts(result.content).join())?.[1];
    recorder.addTodo(idText(id), call.targets[0]?.text);
  } else if (details.interrupted !== true && !details.backgroundTaskId) recorder.worked(call);
}

function takeAssistant(record: Fields, main: boolean, recorder: Recorder): void {
  const { id, model, usage, content } = fields(record.message);
  if (model === "<synthetic>" || record.isApiErrorMessage === true) {
    if (main && record.isApiErrorMessage === true)
      recorder.failed(otherCall("The model request"), parts(content).join("\n"));
    return;
  }
  const figures = fields(usage);
  const tokens = {
    input: count(figures.input_tokens),
    output: count(figures.output_tokens),
    cacheRead: count(figures.cache_read_input_tokens),
    cacheWrite: count(figures.cache_creation_input_tokens),
  };
  recorder.usage(text(id), tokens);
  if (main) {
    const { context } = recorder.notes;
    context.used = tokens.input + tokens.cacheRead + tokens.cacheWrite || context.used;
    recorder.model(model);
    recorder.reply(parts(content).join("\n"));
  }
  for (const block of objects(content)) {
    if (block.type !== "tool_use") continue;
    const name = text(block.name);
    const input = fields(block.input);
    recorder.toolUsed(name);
    if (main && name === "TodoWrite" && Array.isArray(input.todos))
      recorder.todos(objects(input.todos), "content");
    else if (name === "TaskUpdate") recorder.updateTodo(idText(input.taskId), input);
    else recorder.open(text(block.id), describe(name, input, recorder.notes.cwd));
  }
}

function describe(name: string, input: Fields, cwd: string): Call {
  const path = text(input.file_path ?? input.notebook_path);
  if (name === "Bash" || name === "PowerShell") return commandCall(name, text(input.command));
  if (name === "TaskCreate") return otherCall(name, text(input.subject), "todo");
  return EDIT_TOOLS.includes(name) ? editCall(name, [path], cwd) : otherCall(name, path);
}

function idText(id: unknown): string {
  return typeof id === "number" ? String(id) : text(id);
}
