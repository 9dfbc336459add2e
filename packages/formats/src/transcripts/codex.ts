import { otherCall } from "./calls.js";
import { takeCall, takeExecution, takeFileChange, takeOutput } from "./codex-tools.js";
import { noTokens, TOKEN_KINDS, type Tokens } from "./notes.js";
import type { Recorder } from "./recorder.js";
import { count, type Fields, fields, isFields, parts, text } from "./values.js";

const BOOKKEEPING = ["token_usage_record", "world_state", "inter_agent_communication_metadata"];
const NOT_TYPED = /^(?:<(?:environment_context|user_instructions|turn_aborted)>|# AGENTS\.md instructions)/;
const IDE_CONTEXT = /^# Context from my IDE setup:[\s\S]*?## My request for Codex:/;
const TIME_ORDERED_ID = /^[\da-f]{8}-[\da-f]{4}-7/;

/** The first line of a file from before records had an envelope. */
function isBareHeader(record: Fields): boolean {
  return "id" in record && "timestamp" in record && "instructions" in record && !("type" in record);
}

export function isCodex(record: Fields): boolean {
  const enveloped = ["session_meta", "turn_context", "response_item", "event_msg"].includes(
    text(record.type),
  );
  return enveloped ? isFields(record.payload) : isBareHeader(record) || record.record_type === "state";
}

/** Takes in one record, and says whether its type is known. */
export function takeCodex(record: Fields, recorder: Recorder): boolean {
  const { payload } = record;
  if (!isFields(payload)) return takeBare(record, recorder);
  const { notes } = recorder;
  if (record.type === "session_meta") {
    if (notes.sessionId) notes.codex.forked ||= payload.id !== notes.sessionId;
    else {
      recorder.session(payload.id, payload.cwd, fields(payload.git).branch);
      recorder.time(record.timestamp);
      notes.codex.firstOwnOrdinal = count(payload.subagent_history_start_ordinal);
    }
    return true;
  }
  if (isInherited(record, payload, recorder)) {
    if (payload.type === "token_count" && isFields(payload.info))
      notes.codex.total = tokensOf(payload.info.total_token_usage);
    return true;
  }
  recorder.time(record.timestamp);
  switch (record.type) {
    case "turn_context":
      recorder.session(undefined, payload.cwd);
      recorder.model(payload.model);
      return true;
    case "response_item":
      takeItem(payload, recorder);
      return true;
    case "event_msg":
      takeEvent(payload.type === "item_completed" ? fields(payload.item) : payload, recorder);
      return true;
    case "compacted":
      notes.compactions += 1;
      recorder.summary(text(payload.message));
      return true;
    default:
      return BOOKKEEPING.includes(text(record.type));
  }
}

/** A fork opens with a copy of its parent's history. Without ordinals, its turns show by ids older than its own. */
function isInherited({ ordinal }: Fields, payload: Fields, { notes }: Recorder): boolean {
  const { codex, sessionId } = notes;
  if (codex.firstOwnOrdinal > 0 && typeof ordinal === "number") return ordinal < codex.firstOwnOrdinal;
  const turn = text(payload.turn_id);
  if (codex.forked && turn)
    codex.inherited = TIME_ORDERED_ID.test(turn) && TIME_ORDERED_ID.test(sessionId) && turn < sessionId;
  return codex.inherited;
}

function takeBare(record: Fields, recorder: Recorder): boolean {
  recorder.time(record.timestamp);
  if (isBareHeader(record)) {
    recorder.session(record.id, undefined, fields(record.git).branch);
    return true;
  }
  if (record.type !== "message")
    return takeItem(record, recorder) || record.type === "reasoning" || "record_type" in record;
  const said = parts(record.content);
  if (record.role === "assistant") recorder.reply(said.join("\n"));
  if (record.role === "user") {
    recorder.session(
      undefined,
      /^<environment_context>\s*(?:<cwd>|Current working directory: )([^<\n]+)/.exec(said.join())?.[1],
    );
    recorder.prompt(said, NOT_TYPED);
  }
  return true;
}

/** Messages are passed over here: they come again as events, without the injected text. */
function takeItem(item: Fields, recorder: Recorder): boolean {
  const type = text(item.type);
  if (type.endsWith("_call")) takeCall(item, recorder);
  else if (type.endsWith("_call_output")) takeOutput(item, recorder);
  else return false;
  return true;
}

function takeEvent(event: Fields, recorder: Recorder): void {
  switch (event.type) {
    case "user_message":
    case "UserMessage":
      recorder.prompt(
        parts(event.message ?? event.content).map((part) => part.replace(IDE_CONTEXT, "")),
        NOT_TYPED,
      );
      break;
    case "agent_message":
    case "AgentMessage":
      recorder.reply(parts(event.message ?? event.content).join("\n"));
      break;
    case "exec_command_end":
    case "CommandExecution":
      takeExecution(event, recorder);
      break;
    case "patch_apply_end":
    case "FileChange":
      takeFileChange(event, recorder);
      break;
    case "token_count":
      takeTokens(fields(event.info), recorder);
      break;
    case "thread_name_updated":
      recorder.title(event.thread_name);
      break;
    case "error":
      recorder.failed(otherCall("The model request"), text(event.message));
      break;
  }
}

function tokensOf(value: unknown): Tokens {
  const usage = fields(value);
  const cacheRead = count(usage.cached_input_tokens);
  const cacheWrite = count(usage.cache_write_input_tokens);
  const input = count(count(usage.input_tokens) - cacheRead - cacheWrite);
  return { input, output: count(usage.output_tokens), cacheRead, cacheWrite };
}

function sum(tokens: Tokens): number {
  return tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite;
}

/** The total is cumulative and repeats, so only its growth counts. It may start again in a resumed thread. */
function takeTokens(info: Fields, { notes }: Recorder): void {
  const total = tokensOf(info.total_token_usage);
  if (sum(total) === 0) return;
  notes.context = {
    used: count(fields(info.last_token_usage).total_tokens),
    window: count(info.model_context_window) || notes.context.window,
  };
  if (sum(total) === sum(notes.codex.total)) return;
  const restarted =
    sum(total) < sum(notes.codex.total) || sum(total) === sum(tokensOf(info.last_token_usage));
  const before = restarted ? noTokens() : notes.codex.total;
  for (const kind of TOKEN_KINDS) notes.tokens[kind] += count(total[kind] - before[kind]);
  notes.codex.total = total;
}
