// Dependencies and parent links block in different ways, and together they can deadlock with no loop in
// either. Giving each task two steps turns both into plain edges of one graph:
//
//   a task's finish  waits for  its start, and the finish of each child
//   a task's start   waits for  its parent's start, and the finish of each dependency

/** `task` depends on `target`, or is a child of it. */
export interface Link {
  kind: "dependency" | "parent";
  task: string;
  target: string;
}

/** A task's start is the even number `2 * index`; its finish is the odd one after it. */
export type Step = number;

export interface Wait {
  on: Step;
  /** Null for a task's finish waiting on its own start. */
  link: Link | null;
}

export function isFinish(step: Step): boolean {
  return step % 2 === 1;
}

const UNSEEN = -1;
const ORDERED = -2;

export class WaitGraph {
  readonly #ids: string[] = [];
  readonly #starts = new Map<string, Step>();
  readonly #waits: Wait[][] = [];

  constructor(links: Iterable<Link>, tasks: Iterable<string> = []) {
    for (const id of tasks) this.startOf(id);
    for (const link of links) {
      const task = this.startOf(link.task);
      const target = this.startOf(link.target);
      if (link.kind === "dependency") {
        this.waitsOf(task).push({ on: target + 1, link });
      } else {
        this.waitsOf(task).push({ on: target, link });
        this.waitsOf(target + 1).push({ on: task + 1, link });
      }
    }
  }

  startOf(id: string): Step {
    let start = this.#starts.get(id);
    if (start === undefined) {
      start = this.#waits.length;
      this.#starts.set(id, start);
      this.#ids.push(id);
      this.#waits.push([], [{ on: start, link: null }]);
    }
    return start;
  }

  finishOf(id: string): Step {
    return this.startOf(id) + 1;
  }

  taskOf(step: Step): string {
    return this.#ids[step >> 1] as string;
  }

  waitsOf(step: Step): Wait[] {
    return this.#waits[step] as Wait[];
  }

  /**
   * Every step, each after all that it waits for. On meeting a loop it calls `breakLoop`, which throws
   * or picks one of the loop's links to ignore. The walk keeps its own stack: chains run 100,000 deep.
   */
  order(breakLoop: (loop: Wait[]) => Link): Step[] {
    const order: Step[] = [];
    const ignored = new Set<Link | null>();
    const depthOf = new Int32Array(this.#waits.length).fill(UNSEEN);
    const followed = new Int32Array(this.#waits.length);
    const path: Wait[] = [];
    const enter = (wait: Wait): void => {
      depthOf[wait.on] = path.length;
      path.push(wait);
    };

    for (let first = 0; first < this.#waits.length; first++) {
      if (depthOf[first] === UNSEEN) enter({ on: first, link: null });
      for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
        const wait = this.waitsOf(top.on)[(followed[top.on] as number)++];
        if (wait === undefined) {
          depthOf[top.on] = ORDERED;
          order.push(top.on);
          path.pop();
          continue;
        }
        const depth = depthOf[wait.on] as number;
        if (depth === ORDERED || ignored.has(wait.link)) continue;
        if (depth === UNSEEN) {
          enter(wait);
          continue;
        }
        const link = breakLoop([...path.slice(depth + 1), wait]);
        ignored.add(link);
        // Whatever was reached through that link has to be reached some other way, and resumes where it was.
        for (const { on } of path.splice(this.#depthOfLink(link, path, depthOf))) {
          depthOf[on] = UNSEEN;
          (followed[on] as number)--;
        }
      }
    }
    return order;
  }

  /** Where the path first follows a link, or its length if it does not. */
  #depthOfLink(link: Link, path: readonly Wait[], depthOf: Int32Array): number {
    const ends =
      link.kind === "dependency"
        ? [this.finishOf(link.target)]
        : [this.startOf(link.target), this.finishOf(link.task)];
    const depths = ends.map((step) => depthOf[step] as number).filter((depth) => path[depth]?.link === link);
    return Math.min(path.length, ...depths);
  }
}
