import { type SelectQueryBuilder, sql } from "kysely";
import { YardmasterError } from "../errors.js";
import { type Listing, rowLimit } from "../input/listing.js";
import { didYouMean } from "../input/near-misses.js";
import { isoTime, parseMoment } from "../input/time.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import { lowerAscii } from "../store/letter-case.js";
import { decode } from "../store/record-kind.js";
import type { Tables } from "../store/tables.js";
import { DECISION, type DecisionRecord } from "./records.js";
import type { Decision, DecisionChain, DecisionFilter } from "./types.js";

type DecisionQuery = SelectQueryBuilder<Tables, "decisions", object>;

const SUGGESTION_POOL = 500;

const successor = () =>
  sql<string | null>`(select min(later.id) from decisions as later where later.supersedes = decisions.id)`;

export function viewDecision(record: DecisionRecord, supersededBy: string | null): Decision {
  const { id, topic, decision, reasoning, alternatives, tags, task, supersedes, agent } = record;
  const createdAt = isoTime(record.createdAt);
  return {
    id,
    topic,
    decision,
    reasoning,
    alternatives,
    tags,
    task,
    supersedes,
    supersededBy,
    agent,
    createdAt,
  };
}

function newestFirst(query: DecisionQuery): DecisionQuery {
  return query.orderBy("createdAt", "desc").orderBy("ordinal", "desc");
}

async function selectDecisions(query: DecisionQuery): Promise<Decision[]> {
  const rows = await newestFirst(query).selectAll().select(successor().as("supersededBy")).execute();
  return rows.map((row) => viewDecision(decode(DECISION, row), row.supersededBy));
}

export async function listDecisions(reader: Reader, filter: DecisionFilter): Promise<Listing<Decision>> {
  const { topic, tag, task, since, inForce } = filter;
  let query: DecisionQuery = reader.db.selectFrom("decisions");
  if (topic !== undefined) query = query.where(sql`lower(topic)`, "=", lowerAscii(topic));
  if (filter.ids !== undefined) query = query.where("id", "in", reader.valueSet(filter.ids));
  if (tag !== undefined) query = query.where(reader.listHas("tags", tag));
  if (task !== undefined) query = query.where("task", "=", task);
  if (since !== undefined)
    query = query.where("createdAt", ">=", parseMoment("start", since, reader.now, -1));
  if (inForce) query = query.where(successor(), "is", null);
  return { items: await selectDecisions(query.limit(rowLimit(filter))), total: await countRows(query) };
}

export async function findDecision({ db }: Reader, id: string): Promise<Decision | undefined> {
  return (await selectDecisions(db.selectFrom("decisions").where("id", "=", id)))[0];
}

export async function noSuchDecision(reader: Reader, name: string): Promise<YardmasterError> {
  const recent = await newestFirst(reader.db.selectFrom("decisions"))
    .select(["id", "topic"])
    .limit(SUGGESTION_POOL)
    .execute();
  const names = new Set(recent.flatMap(({ id, topic }) => (name === topic ? [] : [id, topic])));
  const onTopic = recent.find(({ topic }) => topic === name);
  const hint = onTopic
    ? `The latest decision on that topic is ${onTopic.id}.`
    : await didYouMean(name, [...names], "`agent-decision list` shows the decisions.");
  return new YardmasterError("NOT_FOUND", `There is no decision ${name}.`, hint);
}

/** A topic stands for its latest decision. */
export async function showDecision(reader: Reader, idOrTopic: string): Promise<DecisionChain> {
  const shown =
    (await findDecision(reader, idOrTopic)) ??
    (await listDecisions(reader, { topic: idOrTopic, limit: 1 })).items[0];
  if (shown === undefined) throw await noSuchDecision(reader, idOrTopic);

  const follow = async (link: "supersedes" | "supersededBy"): Promise<Decision[]> => {
    const found: Decision[] = [];
    for (let id = shown[link]; id !== null; id = found.at(-1)?.[link] ?? null) {
      const next = await findDecision(reader, id);
      if (next === undefined) break;
      found.push(next);
    }
    return found;
  };
  return {
    ...shown,
    chain: [...(await follow("supersedes")).reverse(), shown, ...(await follow("supersededBy"))],
  };
}
