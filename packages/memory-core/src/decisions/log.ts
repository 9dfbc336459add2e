import { YardmasterError } from "../errors.js";
import { shellWord } from "../input/shell-word.js";
import { checkName, checkNames, requireText } from "../input/text.js";
import type { Transaction } from "../store/transaction.js";
import { requireTask } from "../tasks/lookup.js";
import { findDecision, noSuchDecision, viewDecision } from "./queries.js";
import { DECISION } from "./records.js";
import type { Decision, NewDecision } from "./types.js";

export async function logDecision(tx: Transaction, input: NewDecision): Promise<Decision> {
  const record = {
    id: await tx.freshId("d"),
    ordinal: tx.head + 1,
    createdAt: tx.now,
    agent: tx.caller.name,
    topic: checkName("topic", input.topic),
    task: input.task ? (await requireTask(tx, input.task)).id : null,
    supersedes: input.supersedes ? await requireInForce(tx, input.supersedes) : null,
    tags: checkNames("tag", input.tags ?? []),
    decision: requireText("decision", input.decision),
    alternatives: (input.alternatives ?? []).map((alternative) => requireText("alternative", alternative)),
    reasoning: requireText("reasoning", input.reasoning),
  };
  return viewDecision(await tx.insert(DECISION, "log", record), null);
}

/** Two agents who each replaced the same decision would both believe theirs to be in force. */
async function requireInForce(tx: Transaction, id: string): Promise<string> {
  const earlier = await findDecision(tx, id);
  if (earlier === undefined) throw await noSuchDecision(tx, id);
  if (earlier.supersededBy === null) return id;
  throw new YardmasterError(
    "WRONG_STATUS",
    `${id} is already superseded by ${earlier.supersededBy}.`,
    `Read \`agent-decision show ${shellWord(id)}\`, then supersede the latest decision in its chain.`,
  );
}
