import { join } from "node:path";
import { DAY } from "../../input/time.js";
import { localFolder } from "../../project/memory-folder.js";
import { withFileLock } from "../../store/file-lock.js";
import { shortHash } from "../../store/ids.js";
import { Turns } from "../../store/turns.js";

type Exclusively = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Each holds across runs too. Where both are needed, the branch's comes first. */
export interface Locks {
  /** For moving the integration branch, so that a check passes on exactly what the branch becomes. */
  onBranch: Exclusively;
  /** For adding, listing and removing worktrees: git fails on meeting one that is half made or half removed. */
  onWorktrees: Exclusively;
}

export function locksFor(memoryFolder: string, branch: string): Locks {
  const lock = (name: string, what: string): Exclusively => {
    const file = join(localFolder(memoryFolder), `${name}.lock`);
    const turns = new Turns();
    return (work) => turns.take(() => withFileLock({ file, what, patienceMs: DAY }, work));
  };
  return {
    onBranch: lock(`merge-${shortHash(branch)}`, `the branch ${branch}`),
    onWorktrees: lock("worktrees", "the list of worktrees"),
  };
}
