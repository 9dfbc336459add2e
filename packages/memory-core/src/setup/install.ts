import { adviceFor, isPresent, type Scope, TARGETS, type Target } from "@yardmaster/platforms/install";
import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { didYouMean } from "../input/near-misses.js";
import { findWorkTree } from "../project/git-layout.js";
import type { Setting } from "../session.js";
import { applyPlan, changesOf } from "./apply.js";
import { changeLedger, type Ledger, ownerOf, readLedger } from "./ledger.js";
import { filesOf, Plan } from "./plan.js";
import type { InstallOptions, SetupReport, UninstallOptions } from "./types.js";
import { guardWish, machineOf, platformWish, type Wish } from "./wishes.js";

const IDS = TARGETS.map(({ id }) => id);

export async function install(setting: Setting, options: InstallOptions): Promise<SetupReport> {
  const { launcher, gitGuard } = options;
  const named = await namedTargets(options);
  const targets =
    named.length > 0 ? named : TARGETS.filter((target) => isPresent(target, machineOf(setting)));
  if (targets.length === 0 && !gitGuard)
    throw new YardmasterError("NOT_FOUND", "No agent platform was found.", `Name one: ${IDS.join(", ")}.`);

  const wishes: Wish[] = gitGuard ? [await guardWish(setting, launcher)] : [];
  const platforms = targets.map((target) => {
    const wish = platformWish(setting, target, scopeOf(options), launcher);
    wishes.push(wish);
    return { id: target.id, advice: adviceFor(target, wish.wiring) };
  });
  return carryOut(setting, options, (plan, ledger) => {
    for (const wish of wishes) {
      plan.grant(wish);
      ledger.installations[ownerOf(wish.installation)] = wish.installation;
    }
    return platforms;
  });
}

export async function uninstall(setting: Setting, options: UninstallOptions): Promise<SetupReport> {
  const named = await namedTargets(options);
  const isAll = named.length === 0 && !options.gitGuard;
  const wishes: Wish[] = (isAll ? TARGETS : named).map((target) =>
    platformWish(setting, target, scopeOf(options), []),
  );
  if (options.gitGuard || (isAll && !options.global && findWorkTree(setting.workspace.path)))
    wishes.push(await guardWish(setting, []));

  return carryOut(setting, options, (plan, ledger) => {
    const recorded = wishes.filter(({ installation }) => ownerOf(installation) in ledger.installations);
    for (const { installation } of recorded) plan.grant({ installation, pieces: [] });
    if (recorded.length === 0) for (const wish of wishes) plan.sweep(wish);
    return recorded.map(({ installation }) => ({ id: installation.platform, advice: [] }));
  });
}

function scopeOf({ global }: UninstallOptions): Scope {
  return global ? "global" : "project";
}

async function namedTargets({ platforms = [] }: UninstallOptions): Promise<Target[]> {
  const names = platforms.map((name) => name.toLowerCase());
  const unknown = names.find((name) => !IDS.includes(name));
  if (unknown !== undefined)
    throw badInput(
      `There is no platform called ${unknown}.`,
      await didYouMean(unknown, IDS, `Name one: ${IDS.join(", ")}.`),
    );
  return TARGETS.filter(({ id }) => names.includes(id));
}

/** Reads, plans and, unless it is a dry run, applies. */
async function carryOut(
  { home, workspace }: Setting,
  options: UninstallOptions,
  fill: (plan: Plan, ledger: Ledger) => SetupReport["platforms"],
): Promise<SetupReport> {
  const { dryRun = false, global, followLinks } = options;
  const run = (ledger: Ledger): SetupReport => {
    const plan = new Plan(ledger, global || followLinks ? undefined : workspace.path);
    const platforms = fill(plan, ledger);
    if (!dryRun) applyPlan(plan, ledger, home);
    for (const owner of Object.keys(ledger.installations))
      if (filesOf(ledger, owner).length === 0) delete ledger.installations[owner];
    return {
      scope: scopeOf(options),
      dryRun,
      platforms,
      changes: changesOf(plan),
      problems: [...plan.problems.values()],
    };
  };
  return dryRun ? run(readLedger(home)) : changeLedger(home, run);
}
