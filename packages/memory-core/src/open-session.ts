import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { identifyCaller, namedCaller } from "./project/caller.js";
import { type Located, locateByName, locateByWorkspace } from "./project/locate.js";
import type { OpenOptions } from "./project/types.js";
import { resolveWorkspace } from "./project/workspace.js";
import { Session } from "./session.js";

/** The one place where the core takes anything from the process, and only what the options leave out. */
export async function openSession(options: OpenOptions): Promise<Session> {
  const { cwd = process.cwd(), env = process.env, clock = Date.now } = options;
  const home = (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
  // Settings files and quoted assignments pass `~` on unexpanded.
  const pathFrom = (value: string | undefined): string | undefined =>
    value ? resolve(cwd, /^~($|[\\/])/.test(value) ? join(home, value.slice(1)) : value) : undefined;

  const workspace = resolveWorkspace(cwd, pathFrom(options.workspace ?? env.YD_WORKSPACE));
  const caller =
    options.agent === undefined
      ? identifyCaller(env, process.pid, workspace, options.platform)
      : namedCaller(options.agent);
  const folder = pathFrom(options.memory ?? env.YD_MEMORY);
  const project = options.project ?? (folder === undefined ? env.YD_PROJECT || undefined : undefined);

  let location: Located;
  if (project !== undefined) location = locateByName(project, home);
  else if (folder !== undefined)
    location = { project: basename(workspace.path), folder, source: "YD_MEMORY" };
  else location = await locateByWorkspace({ home, workspace, env });
  const url = env.YD_DATABASE_URL;
  if (!url) return new Session({ cwd, home, env, clock, workspace, location }, caller);

  const { locateOnServer } = await import("./project/database.js");
  const name = options.project ?? (env.YD_PROJECT || undefined);
  const onServer = await locateOnServer(location, {
    url,
    project: name,
    workspace,
    env,
    clock: options.clock,
  });
  const { machine } = onServer.database;
  return new Session(
    { cwd, home, env, clock, workspace: { ...workspace, machine }, location: onServer },
    // Such a name rests on a process id, which another machine may have given out too.
    caller.source === "platform" ? { ...caller, name: `${caller.name}@${machine}` } : caller,
  );
}
