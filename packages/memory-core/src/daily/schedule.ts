import { join } from "node:path";
import { badInput } from "../input/limits.js";
import { shellWord } from "../input/shell-word.js";
import { LOCAL_FOLDER, localFolder } from "../project/memory-folder.js";
import type { Environment } from "../project/types.js";
import { variablesFor } from "../project/variables.js";
import type { Session, Setting } from "../session.js";
import { shortHash } from "../store/ids.js";
import { replaceTagged } from "./crontab.js";
import type { Schedule, ScheduleOptions } from "./types.js";

const SUNDAY_EVENING = "0 22 * * 0";

export async function schedule(session: Session, { command }: ScheduleOptions): Promise<Schedule> {
  if (process.platform === "win32")
    throw badInput("Windows has no cron.", "Have Task Scheduler run `agent-context daily` in the workspace.");
  const { setting } = session;
  const { env, location, workspace } = setting;
  // The wait after the hour leaves a person or an agent time to write the note first.
  const minutes =
    60 * wholeNumber(env, "DAILY_SUMMARY_HOUR", 23, 23) +
    wholeNumber(env, "SUMMARY_TIMEOUT_MINUTES", 5, 1439);
  const hour = Math.floor(minutes / 60);
  const variables = [
    `YD_WORKSPACE=${cronWord(workspace.path)}`,
    ...Object.entries(location.source === "YD_MEMORY" ? variablesFor(location) : {}).map(
      ([name, value]) => `${name}=${cronWord(value)}`,
    ),
    ...(env.KEEP_DAYS?.trim() ? [`KEEP_DAYS=${wholeNumber(env, "KEEP_DAYS", 7, 36_500)}`] : []),
  ];
  const project = location.source === "named project" ? ` --project ${cronWord(location.project)}` : "";
  const line = (when: string, ...verbs: string[]): string => {
    const steps = verbs.map((verb) => `${command.map(cronWord).join(" ")} ${verb}${project}`);
    const script = [`cd ${cronWord(workspace.path)}`, `export ${variables.join(" ")}`, ...steps].join(" && ");
    return `${when} (date; ${script}) >> ${cronWord(logOf(setting))} 2>&1 ${tagOf(setting)}`;
  };
  const lines = [
    line(
      `${minutes % 60} ${hour % 24} * * *`,
      hour < 24 ? "context daily" : "context daily --date yesterday",
    ),
    line(SUNDAY_EVENING, "optimize archive", "optimize review"),
  ];
  await session.open({ toWrite: true });
  // The shell opens the log before anything else runs.
  localFolder(location.folder);
  return install(setting, lines);
}

export async function unschedule({ setting }: Session): Promise<Schedule> {
  return install(setting, []);
}

function install(setting: Setting, lines: string[]): Schedule {
  const changed = replaceTagged(setting.env, tagOf(setting), lines);
  return { id: setting.location.folder, lines, log: logOf(setting), changed };
}

function tagOf({ location }: Setting): string {
  return `# yardmaster:${shortHash(location.folder)}`;
}

function logOf({ location }: Setting): string {
  return join(location.folder, LOCAL_FOLDER, "daily.log");
}

/** Cron reads a bare `%` as a line break, even inside quotes. */
function cronWord(word: string): string {
  if (/[\\\r\n]/.test(word)) {
    throw badInput(
      `${JSON.stringify(word)} holds a backslash or a line break, which a crontab cannot carry.`,
      "Rename it, or have this system's scheduler run `agent-context daily`.",
    );
  }
  return shellWord(word).replaceAll("%", "\\%");
}

function wholeNumber(env: Environment, name: string, fallback: number, most: number): number {
  const text = env[name]?.trim() || String(fallback);
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw badInput(
    `${name} is "${text}", which is not a whole number from 0 to ${most}.`,
    `Set it like ${name}=${fallback}.`,
  );
}
