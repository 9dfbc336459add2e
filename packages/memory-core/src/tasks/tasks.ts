import type { Limited, Listing } from "../input/listing.js";
import type { Duration, Moment } from "../input/time.js";
import { reserveFiles, unreserveFiles } from "../reservations/reserve.js";
import type { Reservation, ReserveOptions } from "../reservations/types.js";
import { taskLog } from "../runner/attempts.js";
import type { Attempt, RunOptions, RunReport } from "../runner/types.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import { addTask } from "./add.js";
import { claimTask } from "./claim.js";
import { addDependencies, addNote, editTask, removeDependencies, removeTask, renewTask } from "./edit.js";
import { cancelTask, completeTask, failTask } from "./finish.js";
import { progressOf } from "./progress.js";
import { assignTask, deferTask, releaseTask, reopenFailed, reopenTask } from "./put-back.js";
import { explainTask, listTasks, nextTasks, showTask } from "./queries.js";
import { approveTask, rejectTask } from "./review.js";
import type {
  AddedTask,
  AppliedPlan,
  ChangedTask,
  ClaimedTask,
  ClaimOptions,
  ClaimProof,
  DoneOptions,
  Explanation,
  NewTask,
  Note,
  Progress,
  Stint,
  Task,
  TaskDetail,
  TaskFields,
  TaskFilter,
  TaskGraph,
  TaskList,
  TaskScope,
} from "./types.js";

/** The task graph. A call that changes a claimed task must come from its holder, or carry its token. */
export class Tasks {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  add(task: NewTask): Promise<Written<AddedTask>> {
    return addTask(this.#session, task);
  }

  /** Loads a YAML plan in one transaction. Applying it again changes only what differs. */
  async apply(planFile: string, options: { dryRun?: boolean } = {}): Promise<Written<AppliedPlan>> {
    const { applyPlan } = await import("../transfer/apply-plan.js");
    return applyPlan(this.#session, planFile, options.dryRun === true);
  }

  /** Takes a lease on the given task, or on the best ready one. Throws `NOTHING_TO_CLAIM` if there is none. */
  claim(options: ClaimOptions | string = {}): Promise<ClaimedTask> {
    return claimTask(this.#session, typeof options === "string" ? { id: options } : options);
  }

  renew(id: string, options: ClaimProof & { lease?: Duration } = {}): Promise<ChangedTask> {
    return renewTask(this.#session, id, options);
  }

  /** Gives a claim up. `force` takes anyone's claim back, on the record. */
  release(id: string, options: ClaimProof & { force?: boolean } = {}): Promise<ChangedTask> {
    return releaseTask(this.#session, id, options);
  }

  /** Needs an unblocked task, claimed or not. Its finisher may repeat the call. */
  done(id: string, options: DoneOptions = {}): Promise<Written<ChangedTask>> {
    return completeTask(this.#session, id, options);
  }

  /** Finishes a task that is in review. Its author cannot. */
  approve(id: string, options: { comment?: string } = {}): Promise<Written<ChangedTask>> {
    return approveTask(this.#session, id, options.comment);
  }

  /** Reopens a task that is in review for its author, with the feedback. */
  reject(id: string, reason: string): Promise<Written<ChangedTask>> {
    return rejectTask(this.#session, id, reason);
  }

  fail(id: string, options: ClaimProof & { reason?: string } = {}): Promise<Written<ChangedTask>> {
    return failTask(this.#session, id, options);
  }

  cancel(id: string, options: ClaimProof & { reason?: string } = {}): Promise<Written<ChangedTask>> {
    return cancelTask(this.#session, id, options);
  }

  /** Makes a finished or deferred task open again. */
  reopen(id: string, options: ClaimProof = {}): Promise<ChangedTask> {
    return reopenTask(this.#session, id, options);
  }

  reopenFailed(scope: TaskScope = {}): Promise<TaskList> {
    return reopenFailed(this.#session, scope);
  }

  /** Hides a task and its descendants until a time, or until it is reopened. */
  defer(id: string, options: ClaimProof & { until?: Moment } = {}): Promise<ChangedTask> {
    return deferTask(this.#session, id, options);
  }

  /** Keeps a task for one agent without starting a lease. Null frees it for anyone. */
  assign(id: string, agent: string | null, options: ClaimProof = {}): Promise<ChangedTask> {
    return assignTask(this.#session, id, agent, options);
  }

  edit(id: string, changes: TaskFields & ClaimProof): Promise<Written<ChangedTask>> {
    return editTask(this.#session, id, changes);
  }

  /** Anyone may add a note to any task. */
  note(id: string, text: string, options: ClaimProof = {}): Promise<Written<Note>> {
    return addNote(this.#session, id, text, options);
  }

  addDependencies(id: string, dependsOn: readonly string[], options: ClaimProof = {}): Promise<AddedTask> {
    return addDependencies(this.#session, id, dependsOn, options);
  }

  removeDependencies(
    id: string,
    dependsOn: readonly string[],
    options: ClaimProof = {},
  ): Promise<ChangedTask> {
    return removeDependencies(this.#session, id, dependsOn, options);
  }

  /** Tasks that depend on it become stuck. */
  remove(id: string, options: ClaimProof = {}): Promise<Task> {
    return removeTask(this.#session, id, options);
  }

  /** The ready tasks, best first: 20 unless `limit` says otherwise. */
  next(options: TaskScope & Limited = {}): Promise<TaskList> {
    return nextTasks(this.#session, options);
  }

  /** The unfinished tasks, or those that the filter asks for: 100 unless `limit` says otherwise. */
  list(filter: TaskFilter = {}): Promise<TaskList> {
    return listTasks(this.#session, filter);
  }

  show(id: string): Promise<TaskDetail> {
    return showTask(this.#session, id);
  }

  why(id: string): Promise<Explanation> {
    return explainTask(this.#session, id);
  }

  status(): Promise<Progress> {
    return this.#session.read(progressOf);
  }

  /** Every task, finished ones included, with what it waits for. */
  async graph(): Promise<TaskGraph> {
    const { wholeGraph } = await import("./whole-graph.js");
    return this.#session.read((reader) => wholeGraph(reader, this.#session.setting.location.project));
  }

  /** Who held which task, and when: the newest 500 holds, newest first. */
  async timeline(): Promise<Listing<Stint>> {
    return this.#session.read((await import("./timeline.js")).timelineOf);
  }

  /** Keeps files to the caller for a time: all of the globs, or none. They need not exist yet. */
  reserve(globs: readonly string[], options: ReserveOptions = {}): Promise<Written<Listing<Reservation>>> {
    return reserveFiles(this.#session, globs, options);
  }

  /** Gives up these reservations of the caller's, or all of them. */
  unreserve(globs: readonly string[] = []): Promise<Listing<Reservation>> {
    return unreserveFiles(this.#session, globs);
  }

  /** Claims ready tasks and runs a command for each, until no work under way can free another. */
  async run(options: RunOptions): Promise<Written<RunReport>> {
    return (await import("../runner/run.js")).runTasks(this.#session, options);
  }

  /** The runner's last ten attempts at a task, with their output. */
  log(id: string, options: Limited & { attempt?: number } = {}): Promise<Listing<Attempt>> {
    return taskLog(this.#session, id, options);
  }
}
