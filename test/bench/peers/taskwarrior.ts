import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { PlainTask, Tool } from "./tracker.js";

const VERSION = "2.6.2";
/** It has no telemetry, and syncs only when told to. What is turned off here only costs it time. */
const SETTINGS = ["hooks=0", "recurrence=0", "nag=", "verbose=nothing", "news.version=2.6.0"];
const CREATED = 1_767_225_600;

/** Unpacks Debian's package into the scratch folder. Undefined where apt does not have this version. */
export function taskwarrior(scratch: string): Tool | undefined {
  const cwd = resolve(scratch, "taskwarrior");
  const binary = join(cwd, "usr/bin/task");
  if (!existsSync(binary)) {
    mkdirSync(cwd, { recursive: true });
    spawnSync("apt-get", ["download", `taskwarrior=${VERSION}*`], { cwd });
    const archive = readdirSync(cwd).find((name) => name.endsWith(".deb"));
    if (archive === undefined) return undefined;
    execFileSync("dpkg-deb", ["-x", archive, "."], { cwd });
  }
  return {
    name: `Taskwarrior ${VERSION}`,
    load(yard, { tasks }) {
      const settings = join(yard.cwd, "taskrc");
      writeFileSync(settings, `${SETTINGS.join("\n")}\n`);
      writeFileSync(join(yard.cwd, "pending.data"), tasks.map(lineOf).join(""));
      const stored = (): string => readFileSync(join(yard.cwd, "pending.data"), "utf8");
      return {
        yard: { ...yard, env: { ...yard.env, TASKRC: settings, TASKDATA: yard.cwd } },
        command: [binary],
        add: (title) => ["add", title],
        next: () => ["ready", "limit:1"],
        claim: (index) => [uuidOf(index), "start"],
        done: (index) => [uuidOf(index), "done"],
        stateOf(index) {
          const line = new RegExp(`^.* uuid:"${uuidOf(index)}".*`, "m").exec(stored())?.[0] ?? "";
          if (line.includes(' status:"completed"')) return "done";
          return line.includes(" start:") ? "claimed" : undefined;
        },
        holds: (title) => stored().includes(`description:"${title}"`),
      };
    },
  };
}

function uuidOf(index: number): string {
  return `a${index.toString(16).padStart(7, "0")}-0000-4000-8000-000000000000`;
}

/** A task as Taskwarrior itself stores it. */
function lineOf({ title, description, priority, after }: PlainTask, index: number): string {
  const awaited = after.map(uuidOf);
  const fields = {
    [`annotation_${CREATED}`]: description,
    ...Object.fromEntries(awaited.map((uuid) => [`dep_${uuid}`, "x"])),
    ...(awaited.length > 0 && { depends: awaited.join(",") }),
    description: title,
    entry: CREATED,
    modified: CREATED,
    priority: priority.charAt(0).toUpperCase(),
    status: "pending",
    uuid: uuidOf(index),
  };
  const pairs = Object.entries(fields).map(([name, value]) => `${name}:"${value}"`);
  return `[${pairs.join(" ")}]\n`;
}
