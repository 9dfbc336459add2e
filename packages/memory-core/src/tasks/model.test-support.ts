import type { TaskStatus } from "./types.js";

export interface ModelTask {
  id: string;
  status: TaskStatus;
  priority: number;
  parent: string | null;
  dependsOn: string[];
  deferredUntil: number;
  keptFor: string | null;
  claim: { holder: string; lease: number; ends: number } | null;
  finisher: string | null;
  approver: string | null;
}

export const isActive = ({ status }: ModelTask): boolean => status === "open" || status === "claimed";
const isUnfinished = ({ status }: ModelTask): boolean => status !== "done" && status !== "cancelled";

/** The task rules at their plainest: nothing is cached, and the future is found by playing it out. */
export class Model {
  constructor(
    public now: number,
    /** Oldest first. */
    public tasks: ModelTask[] = [],
  ) {}

  copy(): Model {
    return new Model(this.now, structuredClone(this.tasks));
  }

  find(id: string | null): ModelTask | undefined {
    return this.tasks.find((task) => task.id === id);
  }

  /** A task and its ancestors. */
  line(task: ModelTask): ModelTask[] {
    const line: ModelTask[] = [];
    for (let next: ModelTask | undefined = task; next && !line.includes(next); next = this.find(next.parent))
      line.push(next);
    return line;
  }

  blockers(task: ModelTask): string[] {
    const dependencies = this.line(task).flatMap(({ dependsOn }) => dependsOn);
    const children = this.tasks.filter((child) => child.parent === task.id && isUnfinished(child));
    return [
      ...dependencies.filter((id) => this.find(id)?.status !== "done"),
      ...children.map(({ id }) => id),
    ];
  }

  isHeld(task: ModelTask): boolean {
    return task.status === "claimed" && (task.claim?.ends ?? 0) > this.now;
  }

  /** The tasks that keep this one from being ready, itself included. */
  obstacles(task: ModelTask): string[] {
    if (!isActive(task)) return [task.id];
    const hiders = this.line(task).filter(
      (above) => above.status === "cancelled" || above.deferredUntil > this.now,
    );
    return [...(this.isHeld(task) ? [task.id] : []), ...hiders.map(({ id }) => id), ...this.blockers(task)];
  }

  isFreeFor(task: ModelTask, agent: string): boolean {
    return task.status === "claimed" || (task.keptFor ?? agent) === agent;
  }

  ready(): ModelTask[] {
    return this.tasks
      .filter((task) => this.obstacles(task).length === 0)
      .sort((x, y) => x.priority - y.priority);
  }

  /** What is left when everything that can be done has been. */
  stuck(): string[] {
    const future = this.copy();
    const canBeDone = (task: ModelTask): boolean =>
      (isActive(task) || task.status === "review") &&
      future.blockers(task).length === 0 &&
      future.line(task).every(({ status }) => status !== "cancelled");
    for (let task = future.tasks.find(canBeDone); task; task = future.tasks.find(canBeDone))
      task.status = "done";
    return future.tasks.filter(isActive).map(({ id }) => id);
  }

  /** Whether something would be stuck even with every task present and open. */
  deadlocks(): boolean {
    const fresh = this.copy();
    for (const task of fresh.tasks) {
      task.status = "open";
      task.dependsOn = task.dependsOn.filter((id) => this.find(id));
    }
    return fresh.stuck().length > 0;
  }

  longestChain(among: readonly ModelTask[] = this.tasks): number {
    const lengths = among
      .filter(isUnfinished)
      .map((task) => 1 + this.longestChain(this.blockers(task).flatMap((id) => this.find(id) ?? [])));
    return Math.max(0, ...lengths);
  }
}
