import { accessSync, constants, existsSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { holds, isPresent, type Piece, piecesFor, TARGETS, type Target } from "@yardmaster/platforms/install";
import type { Diagnosis } from "../doctor/types.js";
import { systemCode } from "../errors.js";
import { runGit } from "../git/run-git.js";
import { shellWord } from "../input/shell-word.js";
import { findWorkTree, readRepository } from "../project/git-layout.js";
import { readTextFile } from "../project/text-file.js";
import type { Session, Setting } from "../session.js";
import { type Installation, type Ledger, ownerOf, readLedger } from "./ledger.js";
import { explained, filesOf } from "./plan.js";
import { GIT, machineOf, variablesOf } from "./wishes.js";

/** Checks each platform's wiring, for the user and in every worktree. It writes and runs none of it. */
export async function wiringFindings(
  { setting }: Session,
  { launcher }: { launcher: readonly string[] },
): Promise<Diagnosis[]> {
  const ledger = readLedger(setting.home);
  const top = findWorkTree(setting.workspace.path);
  const roots = [...new Set([setting.workspace.path, ...(await otherWorktrees(setting, top))])];
  const installed = (platform: string, root: string | null): Installation | undefined =>
    ledger.installations[ownerOf({ platform, root })];
  const judge = (installation: Installation): Diagnosis => {
    const faults = [
      ...launcherFaults(installation),
      ...fileFaults(ledger, ownerOf(installation)),
      ...settingsFaults(setting, installation),
    ];
    const other = isDeepStrictEqual(installation.launcher, launcher)
      ? ""
      : ` It runs ${installation.launcher.join(" ")}.`;
    return finding(installation, faults.length === 0, faults.join(" ") || `Set up.${other}`);
  };

  const findings = TARGETS.flatMap((target): Diagnosis[] => {
    const platform = target.id;
    const [global, ...local] = [null, ...roots].map((root) => installed(platform, root));
    if (global) return [global, ...local].filter((found) => found !== undefined).map(judge);
    const lead = local.find((found) => found !== undefined);
    if (lead === undefined) return unwired(setting, target);
    return roots.map((root, index) => {
      const own = local[index];
      if (own) return judge(own);
      const faults = checkoutFaults(setting, target, lead, root);
      return finding(
        { platform, root },
        faults.length === 0,
        faults.join(" ") || "Set up by committed files.",
      );
    });
  });
  const checkouts = new Set(top === undefined ? [] : [readRepository(top).root, top, ...roots]);
  const guards = [...checkouts].flatMap((root) => installed(GIT, root) ?? []);
  return [...findings, ...guards.map(judge)];
}

function finding(
  { platform, root }: Pick<Installation, "platform" | "root">,
  ok: boolean,
  detail: string,
): Diagnosis {
  const command = `yd install ${platform === GIT ? "--git-guard" : platform}`;
  const fix = root === null ? `${command} --global` : `cd ${shellWord(root)} && ${command}`;
  const name = platform === GIT ? "git guard" : platform;
  return { check: `${name} ${root === null ? "(global)" : `in ${root}`}`, ok, detail, fix: ok ? null : fix };
}

/** Leaving a platform out is the user's choice, and no fault. */
function unwired(setting: Setting, target: Target): Diagnosis[] {
  if (!(target.instructions ?? target.mcp) || !isPresent(target, machineOf(setting))) return [];
  const detail = `Found, but not set up. \`yd install ${target.id}\` does that.`;
  return [{ check: target.id, ok: true, detail, fix: null }];
}

async function otherWorktrees({ env }: Setting, top: string | undefined): Promise<string[]> {
  if (top === undefined) return [];
  const { stdout } = await runGit(["worktree", "list", "--porcelain"], { cwd: top, env, userConfig: true });
  return [...stdout.toString().matchAll(/^worktree (.+)$(?!\nbare)/gm)]
    .map(([, path = ""]) => resolve(path))
    .filter((path) => path !== top && existsSync(path));
}

function launcherFaults({ launcher }: Installation): string[] {
  return launcher.flatMap((path, index) => {
    try {
      accessSync(path, index === 0 ? constants.X_OK : constants.R_OK);
      return [];
    } catch (error) {
      return [
        `Its commands need ${path}, which ${systemCode(error) === "ENOENT" ? "is gone" : "cannot be run"}.`,
      ];
    }
  });
}

function lacking(file: string, parts: readonly Pick<Piece, "edit" | "purpose">[]): string[] {
  try {
    const text = readTextFile(file) ?? null;
    return parts
      .filter(({ edit }) => !holds(text, edit))
      .map(({ purpose }) => `${file} has missing or changed entries: ${purpose}.`);
  } catch (error) {
    return [explained(file, error).message];
  }
}

function fileFaults(ledger: Ledger, owner: string): string[] {
  const faults = filesOf(ledger, owner).flatMap((file) =>
    lacking(file, ledger.files[file]?.edits.filter(({ owners }) => owners.includes(owner)) ?? []),
  );
  return [...new Set(faults)];
}

/** For a worktree that was not installed into, but may have another's files through git. */
function checkoutFaults(setting: Setting, target: Target, lead: Installation, workspace: string): string[] {
  const wiring = { ...lead, scope: "project", memoryFolder: undefined } as const;
  const pieces = piecesFor(target, wiring, { ...machineOf(setting), workspace });
  const faults = pieces.map((piece) => lacking(piece.file, [piece]));
  return faults.every(({ length }) => length > 0)
    ? ["Not set up in this worktree."]
    : [...new Set(faults.flat())];
}

function settingsFaults(setting: Setting, { settingsFile, platform }: Installation): string[] {
  const target = TARGETS.find(({ id }) => id === platform);
  if (target !== undefined && target.mcp === undefined) return [];
  const here = variablesOf(setting);
  let theirs: Record<string, string>;
  try {
    theirs = JSON.parse((settingsFile && readTextFile(settingsFile)) || "{}");
  } catch {
    // The check of its files names the cause.
    return [];
  }
  const differing = Object.keys({ ...here, ...theirs }).filter((name) => here[name] !== theirs[name]);
  if (differing.length === 0) return [];
  return [
    `It was installed with another ${differing.join(" and ")} than this shell has, so they may use different memories.`,
  ];
}
