import { commandCall, editCall, otherCall } from "./calls.js";
import type { Call } from "./notes.js";
import type { Recorder } from "./recorder.js";
import { type Fields, fields, isFields, objects, parseObject, parts, text } from "./values.js";

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const EXIT_STATUS = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const STILL_RUNNING = /^Process running with session ID (\d+)/m;
const HEADER_LENGTH = 200;

/** What was typed, without the `bash -lc` around it. */
function commandLine(command: unknown): string {
  const words = parts(command);
  return (/^-l?c$/.test(words[1] ?? "") ? words.slice(2) : words).join(" ");
}

function describe(name: string, input: string, args: Fields, cwd: string): Call {
  const command = commandLine(args.cmd ?? args.command ?? "");
  const patch =
    name === "apply_patch" ? text(args.input) || input : /\bapply_patch\b/.test(command) ? command : "";
  const paths = Array.from(patch.matchAll(PATCHED_FILE), ([, path = ""]) => path.trim());
  if (paths.length > 0) return editCall("apply_patch", paths, cwd);
  return command ? commandCall(name, command) : otherCall(name);
}

export function takeCall(item: Fields, recorder: Recorder): void {
  const name = text(item.name) || text(item.type).replace(/_call$/, "");
  const input = text(item.arguments ?? item.input);
  const args = fields(input.startsWith("{") ? parseObject(input) : item.action);
  recorder.toolUsed(name);
  if (name === "update_plan" && Array.isArray(args.plan)) recorder.todos(objects(args.plan), "step");
  const polled =
    typeof args.session_id === "number" ? recorder.close(`process ${args.session_id}`) : undefined;
  const call = polled ?? describe(name, input, args, recorder.notes.cwd);
  if (call.kind !== "other") recorder.open(text(item.call_id), call);
}

/** An output has no error flag: each version spells the exit status into the text in its own way. */
export function takeOutput(item: Fields, recorder: Recorder): void {
  const call = recorder.close(text(item.call_id));
  if (!call) return;
  const whole = parts(item.output).join("\n");
  const wrapped = whole.startsWith("{") ? parseObject(whole) : undefined;
  const output = text(wrapped?.output ?? whole);
  const header = output.slice(0, HEADER_LENGTH).split("\nOutput:")[0] ?? "";
  const status = fields(wrapped?.metadata).exit_code ?? EXIT_STATUS.exec(header)?.[1];
  const running = STILL_RUNNING.exec(header)?.[1];
  if (running) recorder.open(`process ${running}`, call);
  else if (status !== undefined) conclude(call, status === 0 || status === "0", output, recorder);
  else if (call.kind === "edit") conclude(call, output.startsWith("Success"), output, recorder);
}

export function takeExecution(event: Fields, recorder: Recorder): void {
  if (typeof event.exit_code !== "number") return;
  const call =
    recorder.close(text(event.call_id ?? event.id)) ?? commandCall("shell", commandLine(event.command));
  conclude(call, event.exit_code === 0, text(event.aggregated_output), recorder);
}

export function takeFileChange(event: Fields, recorder: Recorder): void {
  const paths = Object.entries(fields(event.changes)).flatMap(([path, change]) =>
    isFields(change) ? [text(path), text(change.move_path)] : [text(path)],
  );
  const call =
    recorder.close(text(event.call_id ?? event.id)) ?? editCall("apply_patch", paths, recorder.notes.cwd);
  if (event.status === "declined") return;
  conclude(call, event.success !== false && event.status !== "failed", text(event.stderr), recorder);
}

function conclude(call: Call, worked: boolean, output: string, recorder: Recorder): void {
  if (worked) recorder.worked(call);
  else recorder.failed(call, output);
}
