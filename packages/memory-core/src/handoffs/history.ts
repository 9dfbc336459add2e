import { relative, sep } from "node:path";
import { runGit } from "../git/run-git.js";
import { findWorkTree } from "../project/git-layout.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Setting } from "../session.js";
import { HANDOFFS_FOLDER } from "./files.js";

export const MOST_COMMITS = 200;

export interface History {
  /** Each a short id and a subject, newest first. */
  commits: string[];
  files: string[];
}

export interface FileChange {
  path: string;
  change: "added" | "modified" | "deleted";
}

/** Undefined outside git, and where git refuses, as it does an unknown commit. */
async function ask({ workspace, env }: Setting, args: string[]): Promise<string | undefined> {
  if (findWorkTree(workspace.path) === undefined) return undefined;
  const { status, stdout } = await runGit(args, {
    cwd: workspace.path,
    env,
    userConfig: true,
    accept: [128],
  });
  return status === 0 ? stdout.toString() : undefined;
}

/** Writing or committing a handoff is no change to the work. */
function isWork(path: string): boolean {
  return path !== "" && !`/${path}`.includes(`/${HANDOFFS_FOLDER}/`);
}

/** The commits that `selection` picks, and the files that they changed, from one git process. */
export async function readHistory(setting: Setting, selection: string): Promise<History | undefined> {
  const format = [
    "--format=%x01%h %s",
    "--name-only",
    "--no-renames",
    "--relative",
    "--no-show-signature",
    "-z",
  ];
  const output = await ask(setting, ["log", `-${MOST_COMMITS}`, ...format, selection, "--"]);
  if (output === undefined) return undefined;
  const fields = output.split("\0").map((field) => field.replace(/^\n/, ""));
  const isCommit = (field: string): boolean => field.startsWith("\x01");
  return {
    commits: fields.filter(isCommit).map((field) => redactSecrets(field.slice(1)).text),
    files: [...new Set(fields.filter((field) => !isCommit(field) && isWork(field)))],
  };
}

/** Paths are relative to the workspace. */
export async function uncommittedChanges(setting: Setting): Promise<FileChange[]> {
  const { path: workspace } = setting.workspace;
  const output = await ask(setting, [
    "status",
    "--porcelain",
    "--no-renames",
    "--untracked-files=all",
    "-z",
    ".",
  ]);
  const depth = relative(findWorkTree(workspace) ?? workspace, workspace)
    .split(sep)
    .filter(Boolean).length;
  return (output ?? "")
    .split("\0")
    .map((line): FileChange => {
      const code = line.slice(0, 2);
      const change = code.includes("D") ? "deleted" : /[A?]/.test(code) ? "added" : "modified";
      return { path: line.slice(3).split("/").slice(depth).join("/"), change };
    })
    .filter(({ path }) => isWork(path));
}
