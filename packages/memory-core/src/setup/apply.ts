import { lstatSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { diffOf, SET_ASIDE } from "@yardmaster/platforms/install";
import { writeTextFile } from "../project/text-file.js";
import { type Ledger, missingFolders, saveLedger, writePrivately } from "./ledger.js";
import type { FilePlan, Plan } from "./plan.js";
import type { SetupChange } from "./types.js";

export function changesOf({ files }: Plan): SetupChange[] {
  return [...files]
    .filter(([, { before, text }]) => before !== text)
    .flatMap(([id, { before, text, purposes, setsAside }]): SetupChange[] => {
      const action = before === null ? "create" : text === null ? "delete" : "edit";
      const diff = purposes.has("settings") ? null : diffOf(id, before, text);
      const change: SetupChange = { id, action, purposes: [...purposes], diff };
      if (!setsAside) return [change];
      const rename = `rename from ${id}\nrename to ${id}${SET_ASIDE}\n`;
      return [{ id: id + SET_ASIDE, action: "create", purposes: ["your own hook"], diff: rename }, change];
    });
}

export function applyPlan(plan: Plan, ledger: Ledger, home: string): void {
  // Recorded first, so that an install which is cut short can still be taken out.
  const earlier = { ...ledger.files };
  for (const [file, { record, text }] of plan.files) {
    if (record.edits.length > 0) ledger.files[file] = record;
    if (text !== null) ledger.folders.push(...missingFolders(dirname(file)));
  }
  saveLedger(home, ledger);

  for (const [file, planned] of [...plan.files]) {
    plan.attempt(file, () => write(file, planned));
    const record = plan.problems.has(file) ? earlier[file] : planned.record;
    if (record?.edits.length) ledger.files[file] = record;
    else delete ledger.files[file];
  }
}

function write(file: string, { before, text, purposes, setsAside }: FilePlan): void {
  const isHook = purposes.has("git guard");
  // With no guard to run it, a hook that was set aside would be switched off.
  const putBack = (): void => {
    if (isHook && !isThere(file) && isThere(file + SET_ASIDE)) renameSync(file + SET_ASIDE, file);
  };
  try {
    if (text === before) return;
    if (setsAside) renameSync(file, file + SET_ASIDE);
    if (text === null) rmSync(file);
    else if (purposes.has("settings")) writePrivately(file, text);
    else writeTextFile(file, text, isHook ? 0o755 : undefined);
  } finally {
    putBack();
  }
}

function isThere(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}
