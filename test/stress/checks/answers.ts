import { isDeepStrictEqual } from "node:util";
import { answerTo, type Call, describeCall, type Effect, type Fields } from "../record.js";
import { groupBy, type Replay, type Step, statesOf } from "../replay.js";
import { keyOf } from "../store.js";
import { Tally } from "./tally.js";

/** What the workload's requests may rightly be refused with. Anything else is a failure of the product. */
const REFUSALS = new Set([
  "CLAIM_LOST",
  "CYCLE",
  "FILES_RESERVED",
  "NOT_FOUND",
  "NOTHING_TO_CLAIM",
  "OWN_WORK",
  "TASK_BLOCKED",
  "TASK_CLAIMED",
  "WRONG_STATUS",
]);

/** Holds what each caller was told against what its call wrote. */
export function checkAnswers(replay: Replay): Tally[] {
  const answered = new Tally("a call fails only if it is killed");
  const stored = new Tally("an acknowledged write is stored");
  const absent = new Tally("a refused write is not stored");
  const whole = new Tally("a write is stored whole and once, or not at all");
  const asked = new Tally("nothing is stored that no one asked for");

  for (const { call, seq, agent, action, kind, record } of replay.steps)
    asked.expect(call !== undefined, () => `entry ${seq}, ${agent}'s ${action} of ${kind} ${record}`);

  const stepsBy = groupBy(replay.steps, ({ call }) => call);
  for (const call of replay.calls) {
    const { outcome, effects } = call;
    const steps = stepsBy.get(call) ?? [];
    const story = (): string =>
      `${describeCall(call)} got ${JSON.stringify(outcome)}, and wrote entries [${steps.map(({ seq }) => seq)}]`;

    if (outcome.is === "unanswered") answered.expect(call.fault === "kill", story);
    else answered.expect(outcome.is === "acknowledged" || REFUSALS.has(outcome.code), story);
    if (outcome.is === "refused") absent.expect(steps.length === 0, story);
    if (effects === "any") continue;

    const isWritten = effects.every(
      (effect) => steps.filter((step) => fulfils(step, effect, call)).length === 1,
    );
    const isOnce = new Set(steps.map(({ operation }) => operation)).size === 1;
    if (steps.length > 0) whole.expect(isWritten && isOnce, story);
    if (outcome.is === "acknowledged" && effects.length > 0)
      stored.expect(isWritten || effects.every((effect) => wasAlreadySo(replay, effect, call)), story);
  }
  return [answered, stored, absent, whole, asked];
}

function fulfils({ kind, record, was, became }: Step, effect: Effect, call: Call): boolean {
  const answer = answerTo(call);
  if (kind !== effect.kind || record !== (effect.record ?? answer?.id ?? record)) return false;
  if (effect.removes) return became === undefined && has(was, effect.fields);
  if (answer?.token !== undefined && answer.token !== became?.token) return false;
  if (effect.appends === undefined) return has(became, effect.fields);
  const earlier = was === undefined || was.state === "forgotten" ? [] : [was.body];
  return has(became, { ...effect.fields, body: [...earlier, effect.appends].join("\n\n") });
}

/** Whether, at some moment of the call, there was nothing for it to change. */
function wasAlreadySo({ histories }: Replay, { kind, record, already = [] }: Effect, call: Call): boolean {
  return statesOf(histories.get(keyOf(kind, record)) ?? []).some(
    ({ row, from, until }) =>
      from <= call.endedAt + 1 && until >= call.sentAt && already.some((fields) => has(row, fields)),
  );
}

function has(row: Fields | undefined, fields: Fields = {}): boolean {
  return (
    row !== undefined && Object.entries(fields).every(([name, value]) => isDeepStrictEqual(row[name], value))
  );
}
