import type { Reader } from "../../store/engine.js";
import type { Link } from "./wait-graph.js";

/** Past this many rounds of queries, reading every link at once is the cheaper way. */
const MOST_ROUNDS = 150;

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
  #next: { outer: string[]; inner: string[] } = { outer: [], inner: [] };

  constructor(
    private readonly reader: Reader,
    private readonly direction: "awaited" | "waiters",
    ids: readonly string[],
  ) {
    for (const id of ids) this.#reach("outer", id);
  }

  get finished(): boolean {
    return this.#next.outer.length === 0 && this.#next.inner.length === 0;
  }

  async advance(): Promise<void> {
    const { reader } = this;
    const { outer, inner } = this.#next;
    this.#next = { outer: [], inner: [] };
    const forward = this.direction === "awaited";
    const [ownEnd, farEnd] = forward ? (["task", "target"] as const) : (["dependsOn", "task"] as const);

    const dependencies = await dependencyLinks(reader).where(ownEnd, "in", reader.valueSet(inner)).execute();
    const parents = await parentLinks(reader).where("id", "in", reader.valueSet(inner)).execute();
    const children = await parentLinks(reader).where("parent", "in", reader.valueSet(outer)).execute();
    for (const link of dependencies) this.#reach("outer", link[farEnd]);
    for (const link of parents) this.#reach("inner", link.target);
    for (const link of children) this.#reach("outer", link.task);
    for (const link of asLinks("dependency", dependencies)) this.links.push(link);
    for (const link of asLinks("parent", [...parents, ...children])) this.links.push(link);
  }

  #reach(step: "outer" | "inner", id: string): void {
    if (this.#seen[step].has(id)) return;
    this.#seen[step].add(id);
    this.#next[step].push(id);
    if (step === "outer") this.#reach("inner", id);
  }
}

/**
 * Enough links to hold any loop through these tasks. A loop lies wholly within what they wait for, and
 * wholly within what waits for them, so the smaller side will do: little waits for a new task.
 */
export async function linksAround(reader: Reader, ids: readonly string[]): Promise<Link[]> {
  const waiters = new Walk(reader, "waiters", ids);
  const awaited = new Walk(reader, "awaited", ids);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const walk = round < 3 || waiters.links.length <= awaited.links.length ? waiters : awaited;
    await walk.advance();
    if (walk.finished) return walk.links;
  }
  return allLinks(reader);
}
