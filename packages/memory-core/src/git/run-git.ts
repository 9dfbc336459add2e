import { findProgram } from "@yardmaster/platforms";
import { diskFull, systemCode, YardmasterError } from "../errors.js";
import type { Environment } from "../project/types.js";

export interface GitOptions {
  cwd: string;
  /** The caller's environment. Only what git needs in order to start is passed on. */
  env: Environment;
  /** Lets git read the user's and the system's configuration, for global ignore rules. */
  userConfig?: boolean;
  /** An index to use in place of the repository's own. */
  indexFile?: string;
  /** Standard input, read as fast as git takes it. */
  input?: Iterable<Buffer | string>;
  /** Exit statuses besides 0 that are answers rather than failures. */
  accept?: readonly number[];
}

export interface GitExit {
  status: number;
  stderr: string;
}

export interface GitResult extends GitExit {
  stdout: Buffer;
}

const NEEDED_TO_START = /^(PATH|PATHEXT|SYSTEMROOT|WINDIR|TMPDIR|TEMP|TMP|DEVELOPER_DIR|LD_LIBRARY_PATH)$/i;
const LOCATES_USER_CONFIG = /^(HOME|XDG_CONFIG_HOME|USERPROFILE|HOMEDRIVE|HOMEPATH|PROGRAMDATA)$/i;

/** Whatever a repository's configuration says, git starts no helper, uses no network and refreshes no index. */
const INERT_SETTINGS = ["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"];
const INERT_VARIABLES = {
  GIT_ALLOW_PROTOCOL: "none",
  GIT_ATTR_NOSYSTEM: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

/** Git for Windows otherwise stops at paths of 260 characters. */
const SYSTEM_SETTINGS = process.platform === "win32" ? ["-c", "core.longpaths=true"] : [];

/** Runs git without a shell and collects its output. A failure is `GIT_FAILED`. */
export async function runGit(args: readonly string[], options: GitOptions): Promise<GitResult> {
  const chunks: Buffer[] = [];
  const exit = await streamGit(args, options, (chunk) => chunks.push(chunk));
  return { ...exit, stdout: Buffer.concat(chunks) };
}

/** Like `runGit`, for output too large to hold. */
export async function streamGit(
  args: readonly string[],
  options: GitOptions,
  onOutput: (chunk: Buffer) => void,
): Promise<GitExit> {
  // Loaded here so that commands which never run git do not pay for it.
  const { spawn } = process.getBuiltinModule("node:child_process");
  const { Readable } = process.getBuiltinModule("node:stream");

  const git = spawn(gitProgram(options.env), [...INERT_SETTINGS, ...SYSTEM_SETTINGS, ...args], {
    cwd: options.cwd,
    env: gitEnvironment(options),
    windowsHide: true,
  });
  const complaints: Buffer[] = [];
  const status = await new Promise<number | null>((resolve, reject) => {
    const abort = (error: unknown): void => {
      git.stdout.destroy();
      git.kill();
      reject(error);
    };
    git.on("error", (error) => reject(couldNotStart(error, options.cwd)));
    git.on("close", resolve);
    git.stderr.on("data", (chunk: Buffer) => complaints.push(chunk));
    git.stdout.on("data", (chunk: Buffer) => {
      try {
        onOutput(chunk);
      } catch (error) {
        abort(error);
      }
    });
    // If git stops reading, its exit status tells why.
    git.stdin.on("error", () => {});
    if (options.input) Readable.from(options.input, { objectMode: false }).on("error", abort).pipe(git.stdin);
    else git.stdin.end();
  });

  const stderr = Buffer.concat(complaints).toString().trim();
  if (status === 0 || (status !== null && options.accept?.includes(status))) return { status, stderr };
  if (git.signalCode === "SIGXFSZ")
    throw diskFull(`git passed the limit on a file's size in ${options.cwd}.`);
  const cause = stderr || `it ended with ${git.signalCode ?? status}`;
  throw new YardmasterError(
    "GIT_FAILED",
    `git failed in ${options.cwd}: ${cause}`,
    "Fix the cause that git names, then run the command again.",
  );
}

/** Left to itself, Windows would prefer a git.exe among the project's files. */
function gitProgram(env: Environment): string {
  const program = process.platform === "win32" ? findProgram("git.exe", { env, os: "win32" }) : "git";
  if (program === undefined) throw gitIsMissing();
  return program;
}

function gitEnvironment({ env, userConfig, indexFile }: GitOptions): Environment {
  const inherited = Object.entries(env).filter(
    ([name]) => NEEDED_TO_START.test(name) || (userConfig && LOCATES_USER_CONFIG.test(name)),
  );
  const config = userConfig ? {} : { GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: "/dev/null" };
  return { ...Object.fromEntries(inherited), ...config, ...INERT_VARIABLES, GIT_INDEX_FILE: indexFile };
}

function gitIsMissing(cause?: Error): YardmasterError {
  const hint = "Install git 2.32 or later, then run the command again.";
  return new YardmasterError("GIT_FAILED", "git was not found on the PATH.", hint, { cause });
}

function couldNotStart(cause: Error, cwd: string): YardmasterError {
  // A missing program and a missing working folder give the same code.
  if (systemCode(cause) === "ENOENT" && process.getBuiltinModule("node:fs").existsSync(cwd))
    return gitIsMissing(cause);
  const hint = "Check that the folder exists and can be read.";
  return new YardmasterError("GIT_FAILED", `git could not start in ${cwd}: ${cause.message}`, hint, {
    cause,
  });
}
