import { hostname, userInfo } from "node:os";
import { basename } from "node:path";
import { detectAgent } from "@yardmaster/platforms";
import { badInput } from "../input/limits.js";
import { checkName } from "../input/text.js";
import { shortHash } from "../store/ids.js";
import type { Caller, Environment, Workspace } from "./types.js";

export function checkAgentName(name: string): string {
  checkName("agent name", name);
  if (name.startsWith("-")) {
    throw badInput(
      `"${name}" cannot be an agent name, as it starts with a dash.`,
      "Flags start with two dashes.",
    );
  }
  return name;
}

export function namedCaller(name: string): Caller {
  return { name: checkAgentName(name), source: "named" };
}

/** Who is calling, where no name was given for this call. */
export function identifyCaller(
  env: Environment,
  pid: number,
  workspace: Workspace,
  platform?: string,
): Caller {
  if (env.YD_AGENT) return namedCaller(env.YD_AGENT);
  const agent = detectAgent({ env, pid, host: platform });
  if (agent !== undefined) return { name: agent.name, source: "platform", pid: agent.pid };

  const host = hostname().split(".")[0];
  const place = `${basename(workspace.path).slice(0, 40)}-${shortHash(workspace.path).slice(0, 6)}`;
  return { name: `${userName()}@${host}:${place}`, source: "operator" };
}

function userName(): string {
  try {
    return userInfo().username;
  } catch (error) {
    // Containers often run under a user id that has no name.
    if (process.getuid === undefined) throw error;
    return `uid${process.getuid()}`;
  }
}
