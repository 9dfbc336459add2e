import { YardmasterError } from "../../errors.js";
import { hasCommit } from "../../git/head.js";
import { badInput } from "../../input/limits.js";
import type { Git } from "./git.js";
import type { Locks } from "./locks.js";

/** The branch that gathers every task's work. It is only ever moved by name, never checked out. */
export class IntegrationBranch {
  readonly #ref: string;

  private constructor(
    private readonly git: Git,
    readonly name: string,
    readonly base: string,
  ) {
    this.#ref = `refs/heads/${name}`;
  }

  /** Starts the branch at `baseName`, or carries on from an earlier run's, catching up with the base where it can. */
  static async open(git: Git, name: string, baseName: string, locks: Locks): Promise<IntegrationBranch> {
    if (
      name.startsWith("-") ||
      (await git.text(["check-ref-format", "--branch", name], { accept: [128] })) !== name
    ) {
      throw badInput(`"${name}" cannot be a branch's name.`, "Choose one such as yd/integration.");
    }
    const base = await git.commitOf(baseName);
    if (base === undefined)
      throw badInput(`${baseName} is no commit to start from.`, "Commit first, or name another base.");
    const branch = new IntegrationBranch(git, name, base);
    await locks.onWorktrees(() => branch.#refuseIfCheckedOut());
    // Asked first without the lock, which another run holds for as long as its check takes.
    if ((await branch.#tipIfBehind()) === undefined) return branch;
    await locks.onBranch(async () => {
      const tip = await branch.#tipIfBehind();
      if (tip !== undefined) await locks.onWorktrees(() => branch.move(tip, base));
    });
    return branch;
  }

  tip(): Promise<string> {
    return this.git.text(["rev-parse", "--verify", this.#ref]);
  }

  /** Fails, rather than lose a commit, if the branch is no longer at `from`. */
  async move(from: string, to: string): Promise<void> {
    if (from === to) return;
    await this.#refuseIfCheckedOut();
    await this.git.text(["update-ref", "--no-deref", "-m", "agent-tasks run", this.#ref, to, from]);
  }

  /** Empty if there is no such branch yet. */
  async #tipIfBehind(): Promise<string | undefined> {
    const tip = await this.git.commitOf(this.#ref);
    if (tip === undefined) return "";
    return tip !== this.base && (await hasCommit(this.git.cwd, this.git.env, tip, this.base))
      ? tip
      : undefined;
  }

  async #refuseIfCheckedOut(): Promise<void> {
    // On macOS and Windows, names that differ only in case are one branch.
    const checkout = (await this.git.checkouts()).find(
      ({ ref }) => ref?.toLowerCase() === this.#ref.toLowerCase(),
    );
    if (checkout === undefined) return;
    throw new YardmasterError(
      "WORKSPACE_BUSY",
      `The integration branch ${this.name} is checked out in ${checkout.path}, and a run never changes a checkout of yours.`,
      "Name another branch with --branch, or switch that checkout to another one.",
    );
  }
}
