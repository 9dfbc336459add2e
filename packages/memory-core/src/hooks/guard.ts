import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { YardmasterError } from "../errors.js";
import { runGit } from "../git/run-git.js";
import { readConfig } from "../project/config.js";
import { findWorkTree, readRepository } from "../project/git-layout.js";
import { nameInWorkspace, type Place } from "../project/paths.js";
import { baseOf, covers, parseGlob } from "../reservations/glob.js";
import { type Clash, filesReserved, liveHolds } from "../reservations/holds.js";
import { isCallers } from "../reservations/reserve.js";
import type { Session, Setting } from "../session.js";
import type { CommitVerdict } from "./types.js";

/** Which of these files someone else has reserved, in the caller's workspace or in another work tree of its repository. */
export async function othersFiles(session: Session, files: readonly string[]): Promise<Clash[]> {
  const { setting, caller } = session;
  // A project with no memory has no reservations, and gets no memory for asking.
  if (!session.exists) return [];
  const paths = new Set(files.flatMap((file) => namesOf(setting, file)));
  if (paths.size === 0) return [];
  return session.read(async (reader) => {
    const clashes: Clash[] = [];
    for (const wanted of paths) {
      const holds = (await liveHolds(reader, { base: baseOf(wanted) })).filter(
        (hold) => !isCallers(hold, caller, setting.env),
      );
      for (const hold of holds) if (covers(parseGlob(hold.glob), wanted)) clashes.push({ wanted, hold });
    }
    return clashes;
  });
}

/** A link counts both as itself and as the file that it leads to. */
function namesOf({ cwd, workspace }: Place, file: string): string[] {
  const sibling = isAbsolute(file) ? siblingWorkTree(workspace.path, file) : undefined;
  const place = { cwd, workspace: sibling === undefined ? workspace : { path: sibling, fingerprint: null } };
  return [true, false].flatMap((follow) => nameInWorkspace(place, file, follow) ?? []);
}

/** The other work tree of the same repository that a file lies in, if any. It may lie inside this one. */
function siblingWorkTree(workspace: string, file: string): string | undefined {
  const [ours, found] = [workspace, dirname(file)].map(findWorkTree);
  const theirs = found && realpathSync.native(found);
  if (ours === undefined || theirs === undefined || ours === theirs) return undefined;
  return readRepository(ours).root === readRepository(theirs).root ? theirs : undefined;
}

/** The files that the commit being made changes. Those that a merge only brings along were changed by others. */
async function stagedFiles({ cwd, env }: Setting): Promise<string[]> {
  const changedFrom = async (...commit: string[]): Promise<string[]> => {
    const { stdout } = await runGit(
      ["diff", "--cached", "--name-only", "--no-renames", "--relative", "-z", ...commit, "--"],
      // `git commit -a` and `git commit PATH` stage in an index of their own.
      { cwd, env, userConfig: true, indexFile: env.GIT_INDEX_FILE },
    );
    const names = stdout.toString().split("\0").filter(Boolean);
    return names.map((name) => join(cwd, name));
  };
  const files = await changedFrom();
  const workTree = findWorkTree(cwd);
  if (workTree === undefined || !existsSync(join(readRepository(workTree).gitFolder, "MERGE_HEAD")))
    return files;
  const notMergedIn = new Set(await changedFrom("MERGE_HEAD"));
  return files.filter((file) => notMergedIn.has(file));
}

/** Throws if the commit being made touches a file that someone else has reserved. */
export async function guardCommit(session: Session): Promise<CommitVerdict> {
  const { location } = session.setting;
  let clashes: Clash[];
  try {
    clashes = session.exists ? await othersFiles(session, await stagedFiles(session.setting)) : [];
  } catch (error) {
    if (!(error instanceof YardmasterError)) throw error;
    if ((await readConfig(location.folder)).guardWhenUnsure === "allow")
      return { verdict: "unsure", cause: error.message };
    throw new YardmasterError(
      "CANNOT_CHECK",
      `Cannot check this commit against the reservations. ${error.message}`,
      "`yd doctor` says what is wrong.",
    );
  }
  if (clashes.length > 0) throw filesReserved(clashes);
  return { verdict: "clear" };
}
