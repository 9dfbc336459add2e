import { appendFileSync, mkdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { type Memory, type OpenOptions, openMemory } from "@yardmaster/memory-core";
import { redactSecrets, SECOND } from "@yardmaster/memory-core/app-support";
import { HOOK_DIALECTS, type HookCall, type HookedPlatform, readHookCall } from "@yardmaster/platforms";
import { oneLine } from "./output/escape.js";
import { STDERR, STDOUT, write } from "./output/streams.js";

const INPUT_PATIENCE_MS = 1.5 * SECOND;
/** An agent waits on every edit, and on the others only now and then. */
const EDIT_PATIENCE_MS = 2 * SECOND;
const PATIENCE_MS = 6 * SECOND;
const LARGEST_LOG_BYTES = 2 ** 20;

/** Answers one hook. Whatever goes wrong is logged, and the host carries on as if there were no hook. */
export async function serveHook(
  platform: string,
  eventName: string | undefined,
  options: () => OpenOptions,
): Promise<void> {
  const log = (trouble: string): void => logTrouble(`${platform} ${eventName ?? ""}: ${trouble}`);
  const giveUpAfter = (ms: number, why: string): NodeJS.Timeout =>
    setTimeout(() => {
      log(`Gave up after ${ms / SECOND} s: ${why}.`);
      // An open transaction is rolled back, as after any kill.
      process.exit(0);
    }, ms);

  let deadline = giveUpAfter(INPUT_PATIENCE_MS, "no whole payload came on standard input");
  try {
    if (!Object.hasOwn(HOOK_DIALECTS, platform)) throw new Error("There are no hooks for that platform.");
    const call = readHookCall(platform as HookedPlatform, eventName, await readPayload());
    const isEdit = call?.event.moment.endsWith("-edit");
    if (call === undefined || (isEdit && call.event.files.length === 0)) return;
    clearTimeout(deadline);
    deadline = giveUpAfter(
      call.event.moment === "before-edit" ? EDIT_PATIENCE_MS : PATIENCE_MS,
      "the store is busy or slow",
    );

    const { own, visited } = await memoriesFor(call, options());
    const request = {
      ...call.event,
      files: call.event.files.map((file) => resolve(call.event.cwd ?? "", file)),
    };
    const response = await own.hooks.handle(request).finally(() => own.close());
    write(STDOUT, call.print(response));
    for (const trouble of response.troubles ?? []) log(trouble);
    if (visited !== undefined && response.deny === undefined)
      write(STDOUT, call.print(await visited.hooks.handleVisit(request).finally(() => visited.close())));
  } catch (error) {
    log((error as Error).message);
  } finally {
    clearTimeout(deadline);
  }
}

/** A conversation follows its agent into the project's other worktrees. Any other project, a submodule too, it only visits. */
async function memoriesFor(
  { event, platform, projectVariable }: HookCall,
  options: OpenOptions,
): Promise<{ own: Memory; visited?: Memory | undefined }> {
  const open = (cwd: string | undefined): Promise<Memory> => openMemory({ ...options, platform, cwd });
  const start = projectVariable && process.env[projectVariable];
  if (!start || start === event.cwd) return { own: await open(event.cwd) };
  // Either folder may have been deleted. Nothing is made or held until a memory is used.
  const [project, here] = await Promise.all(
    [start, event.cwd].map((cwd) => open(cwd).catch(() => undefined)),
  );
  if (project === undefined) return { own: here ?? (await open(event.cwd)) };
  return here?.location.folder === project.location.folder ? { own: here } : { own: project, visited: here };
}

/** Stops as soon as the JSON is whole, as a host may leave the pipe open. */
function readPayload(): Promise<Record<string, unknown>> {
  return new Promise((fulfil, reject) => {
    let text = "";
    const parse = (): void => {
      fulfil(Object(JSON.parse(text.trim())));
      process.stdin.destroy();
    };
    process.stdin.setEncoding("utf8").on("error", reject);
    process.stdin.on("data", (chunk: string) => {
      text += chunk;
      try {
        if (chunk.trimEnd().endsWith("}")) parse();
      } catch {
        // More may come.
      }
    });
    process.stdin.on("end", () =>
      reject(
        new Error(text.trim() === "" ? "Standard input was empty." : "Standard input is not a JSON object."),
      ),
    );
  });
}

/** Outside any memory folder, since that may be what is wrong. */
function hookLogFile(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "yardmaster", "hooks.log");
}

export function logTrouble(trouble: string): void {
  const line = `${new Date().toISOString()} ${oneLine(redactSecrets(trouble).text)}\n`;
  write(STDERR, `yd hook: ${line}`);
  try {
    const file = hookLogFile();
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const isFull = (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_LOG_BYTES;
    appendFileSync(file, line, { flag: isFull ? "w" : "a", mode: 0o600 });
  } catch {
    // Standard error has it.
  }
}
