import { YardmasterError } from "../errors.js";
import { runGit } from "../git/run-git.js";
import { readConfig } from "../project/config.js";
import { nameInWorkspace } from "../project/paths.js";
import { baseOf, covers, parseGlob } from "../reservations/glob.js";
import { type Clash, filesReserved, liveHolds } from "../reservations/holds.js";
import { isCallers } from "../reservations/reserve.js";
import type { Session } from "../session.js";
import type { CommitVerdict } from "./types.js";

/** Which of these files someone else has reserved. A project with no memory has no reservations, and gets no memory for asking. */
export async function othersFiles(session: Session, files: readonly string[]): Promise<Clash[]> {
  const { setting, caller } = session;
  const paths = new Set(
    files.flatMap((file) => [true, false].flatMap((follow) => nameInWorkspace(setting, file, follow) ?? [])),
  );
  if (paths.size === 0 || !session.exists) return [];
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

/** Throws if the commit being made touches a file that someone else has reserved. */
export async function guardCommit(session: Session): Promise<CommitVerdict> {
  const { cwd, env, location } = session.setting;
  // `git commit -a` and `git commit PATH` stage in an index of their own.
  const options = { cwd, env, userConfig: true, indexFile: env.GIT_INDEX_FILE };
  let clashes: Clash[];
  try {
    const { stdout } = await runGit(
      ["diff", "--cached", "--name-only", "--no-renames", "--relative", "-z"],
      options,
    );
    clashes = await othersFiles(session, stdout.toString().split("\0").filter(Boolean));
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
