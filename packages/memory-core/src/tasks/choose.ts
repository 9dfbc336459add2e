import { YardmasterError } from "../errors.js";
import { type Clash, clashFinderForClaim, describeClash, filesReserved } from "../reservations/holds.js";
import type { Reader } from "../store/engine.js";
import { alreadyClaimed } from "./holder.js";
import { inClaimOrder, readyFor, requireTask, selectTasks, tasksIn } from "./lookup.js";
import { obstaclesOf, taskBlocked, wrongStatus } from "./obstacles.js";
import { hasLiveClaim, isActive, isReady } from "./readiness.js";
import type { TaskRow } from "./records.js";
import type { TaskScope } from "./types.js";

// Which task a claim gets, or why it gets none.

export interface ClaimRequest extends TaskScope {
  assignee: string;
  leaseMs: number;
  /** Tasks kept for this agent may be taken too. */
  alsoKeptFor?: string;
  except?: readonly string[];
}

export interface Refusal {
  error: YardmasterError;
  /** Whether work under way could lift it. */
  mayPass: boolean;
  /** When the first of the reservations in the way runs out. */
  freeAt?: number;
}

const PAGE_GROWTH = 16;

function heldBy(clashes: readonly Clash[], error: YardmasterError): Refusal {
  return {
    error,
    mayPass: true,
    freeAt: clashes.reduce((first, { hold }) => Math.min(first, hold.expiresAt), Infinity),
  };
}

/** The first ready task whose files are free. */
export async function bestTask(reader: Reader, request: ClaimRequest): Promise<TaskRow | Refusal> {
  const { assignee, alsoKeptFor = assignee, except = [] } = request;
  const { query } = await tasksIn(reader, request);
  const ready = inClaimOrder(readyFor(query, reader.now, [assignee, alsoKeptFor]));
  const candidates = except.length === 0 ? ready : ready.where("id", "not in", reader.valueSet(except));
  const [best] = await selectTasks(candidates.limit(1));
  const hint = "`agent-tasks status` shows what is claimed, deferred or stuck.";
  if (best === undefined)
    return {
      error: new YardmasterError("NOTHING_TO_CLAIM", "No task is ready to claim.", hint),
      mayPass: true,
    };
  if (best.files.length === 0) return best;

  const finder = clashFinderForClaim(reader, assignee);
  const inTheWay = new Set<Clash>();
  for (let offset = 0, size = PAGE_GROWTH; ; offset += size, size *= PAGE_GROWTH) {
    const page = await candidates.select(["id", "files"]).limit(size).offset(offset).execute();
    for (const { id, files } of page) {
      const [clash] = await finder.clashesWith(JSON.parse(files));
      if (clash === undefined) return requireTask(reader, id);
      inTheWay.add(clash);
    }
    if (page.length < size) break;
  }
  const clashes = [...inTheWay];
  const message = `Every ready task's files are held: ${describeClash(clashes[0] as Clash)}.`;
  return heldBy(
    clashes,
    new YardmasterError("NOTHING_TO_CLAIM", message, "`agent-share who` shows who holds what."),
  );
}

export async function namedTask(
  reader: Reader,
  id: string,
  { assignee }: ClaimRequest,
): Promise<TaskRow | Refusal> {
  const task = await requireTask(reader, id);
  if (!isActive(task.status)) return { error: wrongStatus(task, "claim"), mayPass: task.status === "review" };
  if (hasLiveClaim(task, reader.now))
    return { error: alreadyClaimed(task, reader.now, assignee), mayPass: true };
  if (task.status === "open" && task.keptFor !== null && task.keptFor !== assignee) {
    const hint = "Leave it to them. `agent-tasks next` shows the work that is free.";
    return {
      error: new YardmasterError("TASK_CLAIMED", `${id} is assigned to ${task.keptFor}.`, hint),
      mayPass: false,
    };
  }
  if (!isReady(task, reader.now)) {
    const obstacles = await obstaclesOf(reader, task);
    return { error: taskBlocked(task, obstacles), mayPass: obstacles.every(({ wayOut }) => wayOut === null) };
  }
  const clashes = await clashFinderForClaim(reader, assignee).clashesWith(task.files);
  return clashes.length === 0 ? task : heldBy(clashes, filesReserved(clashes));
}
