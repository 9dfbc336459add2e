import { countRows } from "../../store/count.js";
import type { Reader } from "../../store/engine.js";
import type { Link } from "./wait-graph.js";

/** A round of queries costs about as much as reading this many links. */
const ROUND_COST = 50;
/** For each new link. */
const FIRST_ALLOWANCE = 4 * ROUND_COST;
/** Up to this cost, it is not worth counting the links to see whether reading them all is cheaper. */
const SMALL_COST = 150 * ROUND_COST;

function dependencyLinks({ db }: Reader) {
  return db.selectFrom("dependencies").select(["task", "dependsOn as target"]);
}

function parentLinks({ db }: Reader) {
  return db
    .selectFrom("tasks")
    .select(["id as task", "parent as target"])
    .where("parent", "is not", null)
    .$narrowType<{ target: string }>();
}

function asLinks(kind: Link["kind"], rows: readonly Omit<Link, "kind">[]): Link[] {
  return rows.map(({ task, target }) => ({ kind, task, target }));
}

export async function allLinks(reader: Reader): Promise<Link[]> {
  return [
    ...asLinks("dependency", await dependencyLinks(reader).execute()),
    ...asLinks("parent", await parentLinks(reader).execute()),
  ];
}

/**
 * A walk over the stored wait graph, a round of queries at a time. `outer` steps lead on to the same
 * task's `inner` step: a finish to its start when following waits, and the reverse against them.
 */
class Walk {
  readonly links: Link[] = [];
  readonly #seen = { outer: new Set<string>(), inner: new Set<string>() };
  #cost = 0;
  #next: { outer: string[]; inner: string[] } = { outer: [], inner: [] };

  constructor(
    private readonly reader: Reader,
    private readonly direction: "awaited" | "waiters",
    ids: readonly string[],
  ) {
    for (const id of ids) this.#reach("outer", id);
  }

  /** Goes on until its cost so far reaches `allowance`. Says whether it came to its end. */
  async finishesWithin(allowance: number): Promise<boolean> {
    while (this.#next.outer.length + this.#next.inner.length > 0)
      if (this.#cost >= allowance || !(await this.#advance(allowance))) return false;
    return true;
  }

  /** Stays where it is, and says so, if a query has `most` links or more to give. */
  async #advance(most: number): Promise<boolean> {
    const { reader } = this;
    const [outer, inner] = [reader.valueSet(this.#next.outer), reader.valueSet(this.#next.inner)];
    const forward = this.direction === "awaited";
    const [ownEnd, farEnd] = forward ? (["task", "target"] as const) : (["dependsOn", "task"] as const);

    const dependencies = await dependencyLinks(reader).where(ownEnd, "in", inner).limit(most).execute();
    const parents = await parentLinks(reader).where("id", "in", inner).limit(most).execute();
    const children = await parentLinks(reader).where("parent", "in", outer).limit(most).execute();
    if (Math.max(dependencies.length, parents.length, children.length) >= most) return false;

    this.#cost += ROUND_COST + dependencies.length + parents.length + children.length;
    this.#next = { outer: [], inner: [] };
    for (const link of dependencies) this.#reach("outer", link[farEnd]);
    for (const link of parents) this.#reach("inner", link.target);
    for (const link of children) this.#reach("outer", link.task);
    for (const link of asLinks("dependency", dependencies)) this.links.push(link);
    for (const link of asLinks("parent", [...parents, ...children])) this.links.push(link);
    return true;
  }

  #reach(step: "outer" | "inner", id: string): void {
    if (this.#seen[step].has(id)) return;
    this.#seen[step].add(id);
    this.#next[step].push(id);
    if (step === "outer") this.#reach("inner", id);
  }
}

/**
 * Enough links to hold any loop through these new ones. A loop lies wholly within what a new link waits for, and
 * wholly within what waits for it, so the smaller side will do. The two walks take turns, with growing allowances.
 */
export async function linksAround(reader: Reader, added: readonly Link[]): Promise<Link[]> {
  const links = await ableToLoop(reader, added);
  const waiting = links.map(({ task }) => task);
  // A parent link makes waits in both directions, and both pass through the child.
  const awaited = links.map(({ kind, task, target }) => (kind === "parent" ? task : target));
  const walks = [new Walk(reader, "waiters", waiting), new Walk(reader, "awaited", awaited)];

  let costOfAll: number | undefined;
  for (let allowance = FIRST_ALLOWANCE * links.length; ; allowance *= 2) {
    if (allowance > SMALL_COST) {
      costOfAll ??= await countLinks(reader);
      if (walks.length * allowance > costOfAll) return allLinks(reader);
    }
    for (const walk of walks) if (await walk.finishesWithin(allowance)) return walk.links;
  }
}

/**
 * Leaves out the parent links of tasks that have no other link. A loop through such a task could as well go from
 * its parent's finish straight to its parent's start.
 */
async function ableToLoop(reader: Reader, links: readonly Link[]): Promise<readonly Link[]> {
  const children = links.filter(({ kind }) => kind === "parent").map(({ task }) => task);
  if (children.length === 0) return links;
  const { db } = reader;
  const dependencies = db.selectFrom("dependencies").select("task");
  const linked = await db
    .selectFrom("tasks as child")
    .select("child.id")
    .where("child.id", "in", reader.valueSet(children))
    .where(({ or, exists, ref }) =>
      or([
        exists(dependencies.where("task", "=", ref("child.id"))),
        exists(dependencies.where("dependsOn", "=", ref("child.id"))),
        exists(db.selectFrom("tasks").select("parent").where("parent", "=", ref("child.id"))),
      ]),
    )
    .execute();
  const ids = new Set(linked.map(({ id }) => id));
  return links.filter(({ kind, task }) => kind === "dependency" || ids.has(task));
}

async function countLinks({ db }: Reader): Promise<number> {
  const children = db.selectFrom("tasks").where("parent", "is not", null);
  return (await countRows(db.selectFrom("dependencies"))) + (await countRows(children));
}
