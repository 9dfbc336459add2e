import type { ErrorCode } from "../errors.js";

export interface UninstallOptions {
  /** Those detected when installing, and all when uninstalling, by default. */
  platforms?: readonly string[] | undefined;
  /** The user's own settings, in place of the project's. */
  global?: boolean | undefined;
  /** Git's pre-commit guard. Uninstalling with nothing named takes it out too. */
  gitGuard?: boolean | undefined;
  /** Consent to edit a file outside the project that a link in it leads to. */
  followLinks?: boolean | undefined;
  dryRun?: boolean | undefined;
}

export interface InstallOptions extends UninstallOptions {
  /** The program and script that run `yd`. */
  launcher: readonly string[];
}

export interface SetupChange {
  /** The file's path. */
  id: string;
  action: "create" | "edit" | "delete";
  purposes: string[];
  /** Null for the private settings file, which may hold a password. */
  diff: string | null;
}

/** A file that was left as it is. */
export interface SetupProblem {
  file: string;
  code: ErrorCode;
  message: string;
  hint: string;
}

export interface SetupReport {
  scope: "project" | "global";
  dryRun: boolean;
  platforms: { id: string; advice: string[] }[];
  changes: SetupChange[];
  problems: SetupProblem[];
}
