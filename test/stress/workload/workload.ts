import { join } from "node:path";
import { Random } from "../random.js";
import { answerTo, type Call, type Request } from "../record.js";
import { MEMORY_MOVES } from "./memory-moves.js";
import { AGENTS, type Move, type Turn } from "./move.js";
import { TASK_MOVES } from "./task-moves.js";

const MOVES = { ...TASK_MOVES, ...MEMORY_MOVES };
export const VERBS = Object.keys(MOVES);
const WEIGHTS = Object.fromEntries(Object.entries(MOVES).map(([verb, { weight }]) => [verb, weight]));

type Lists<Names extends keyof Turn> = { [Name in Names]: Turn[Name][number & keyof Turn[Name]][] };
type OwnLists = Lists<"claims" | "reserved" | "inbox">;

/** Chooses requests by the seed, and by what the agents have been told so far. */
export class Workload {
  readonly #common: Lists<"tasks" | "inReview" | "links"> = { tasks: [], inReview: [], links: [] };
  readonly #own = new Map(
    AGENTS.map((agent): [string, OwnLists] => [agent, { claims: [], reserved: [], inbox: [] }]),
  );

  constructor(
    private readonly seed: number,
    private readonly scratch: string,
  ) {}

  /** @param evenly gives rare verbs the same chance as common ones, so that faults reach them all */
  choose(agent: string, number: number, evenly: boolean): Request & { verb: string } {
    const random = new Random(`${this.seed} operation ${number}`);
    const scratchFile = join(this.scratch, `${agent}.yaml`);
    const turn = {
      agent,
      random,
      number,
      mark: `mark-${number}-x`,
      scratchFile,
      ...this.#common,
      ...this.#of(agent),
    };
    for (;;) {
      const verb = evenly ? random.pick(VERBS) : random.weighted(WEIGHTS);
      const request = (MOVES[verb] as Move).request(turn);
      if (request !== undefined) return { ...request, verb };
    }
  }

  learn(call: Call): void {
    const answer = answerTo(call);
    if (answer === undefined || call.effects === "any") return;
    const { tasks, inReview, links } = this.#common;
    const { claims, reserved } = this.#of(call.agent);
    if (answer.id && answer.token) keep(claims, { id: answer.id, token: answer.token }, 4);
    for (const { kind, record = answer.id ?? "", fields = {}, removes } of call.effects) {
      if (call.verb === "add" && kind === "task") keep(tasks, record, 10);
      if (fields.status === "review") keep(inReview, record, 2);
      if (kind === "reservation" && removes) reserved.pop();
      if (kind === "reservation" && !removes) keep(reserved, String(fields.glob), 4);
      if (kind === "dependency" && !removes) {
        const [task = "", dependsOn = ""] = record.split(" ");
        keep(links, { task, dependsOn }, 4);
      }
      if (kind !== "message") continue;
      for (const reader of AGENTS)
        if (fields.recipient === reader || fields.recipient === "all")
          keep(this.#of(reader).inbox, record, 3);
    }
  }

  #of(agent: string): OwnLists {
    return this.#own.get(agent) as OwnLists;
  }
}

function keep<Item>(list: Item[], item: Item, most: number): void {
  if (list.push(item) > most) list.shift();
}
