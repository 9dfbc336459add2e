import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode, YardmasterError } from "../errors.js";
import { findWorkTree, readRepository } from "../project/git-layout.js";
import type { Environment } from "../project/types.js";
import { runGit } from "./run-git.js";

export interface Position {
  /** Null when detached, and outside git. */
  branch: string | null;
  /** Null before the first commit, and outside git. */
  commit: string | null;
}

const OBJECT_ID = /^[0-9a-f]{40,64}$/;

const NOWHERE: Position = { branch: null, commit: null };

/** Where a workspace's HEAD is. A repository that cannot be read counts as none, so that it holds no task up. */
export async function readHead(workspace: string, env: Environment): Promise<Position> {
  try {
    const workTree = findWorkTree(workspace);
    return workTree === undefined ? NOWHERE : await headOf(workTree, env);
  } catch (error) {
    if (error instanceof YardmasterError || systemCode(error) !== undefined) return NOWHERE;
    throw error;
  }
}

/** The usual case is two small files, which spares `done` starting git. */
async function headOf(workTree: string, env: Environment): Promise<Position> {
  const { gitFolder, commonFolder } = readRepository(workTree);
  const head = readFileSync(join(gitFolder, "HEAD"), "utf8").trim();
  if (OBJECT_ID.test(head)) return { branch: null, commit: head };

  const ref = /^ref:\s*(refs\/\S+)$/.exec(head)?.[1];
  if (ref === undefined) return NOWHERE;
  if (!existsSync(join(commonFolder, "reftable"))) {
    return { branch: ref.replace(/^refs\/heads\//, ""), commit: commitOf(commonFolder, ref) };
  }
  const ask = async (...args: string[]): Promise<string | null> =>
    (await runGit(args, { cwd: workTree, env, userConfig: true, accept: [1] })).stdout.toString().trim() ||
    null;
  return {
    branch: await ask("symbolic-ref", "--quiet", "--short", "HEAD"),
    commit: await ask("rev-parse", "--quiet", "--verify", "HEAD"),
  };
}

/** A branch is a file of its own, or else a line among the packed ones. */
function commitOf(gitFolder: string, ref: string): string | null {
  const file = [join(gitFolder, ref), join(gitFolder, "packed-refs")].find(existsSync);
  const lines = file === undefined ? [] : readFileSync(file, "utf8").split(/\r?\n/);
  return lines.find((line) => OBJECT_ID.test(line) || line.endsWith(` ${ref}`))?.split(" ")[0] ?? null;
}

/** False too where the commit is unknown to this repository. */
export async function hasCommit(
  folder: string,
  env: Environment,
  commit: string,
  tip = "HEAD",
): Promise<boolean> {
  if (!OBJECT_ID.test(commit)) return false;
  const options = { cwd: folder, env, userConfig: true, accept: [1, 128] };
  return (await runGit(["merge-base", "--is-ancestor", commit, tip], options)).status === 0;
}
