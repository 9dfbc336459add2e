import type { Attempt, AttemptOutcome, RunEvent, RunReport } from "@yardmaster/memory-core";
import { mention, shellWord } from "@yardmaster/memory-core/app-support";
import { shortDuration } from "../output/durations.js";
import { type Cell, firstOf, plural, section, type Tone, toned, type View } from "../output/view.js";

const TONES: Partial<Record<AttemptOutcome, Tone>> = {
  done: "good",
  review: "good",
  failed: "bad",
  lost: "bad",
};

function line(tone: Tone | undefined, word: string, rest: string): Cell[] {
  return [toned(tone, word.padEnd(12)), rest];
}

export function eventLine(event: RunEvent): Cell[] {
  switch (event.type) {
    case "started":
      return line(
        "faint",
        "started",
        `${event.task}: ${event.title}${event.attempt > 1 ? ` (attempt ${event.attempt})` : ""}`,
      );
    case "ended": {
      const retry = event.retryInMs === null ? null : `Trying again in ${shortDuration(event.retryInMs)}.`;
      const parts = [`${event.task} (${shortDuration(event.ms)})`, event.cause, retry];
      return line(TONES[event.outcome] ?? "busy", event.outcome, parts.filter(Boolean).join(" "));
    }
    case "paused":
      return line("busy", "paused", `for ${shortDuration(event.ms)}, as a command asked for later`);
    case "waiting":
      return line("busy", "waiting", "for others' claims, files or reviews; `agent-tasks status` shows them");
    case "recovered":
      return line("busy", "recovered", `${event.task}, from a run that was killed`);
  }
}

export function runReport({ done, inReview, failed, stuck, putBack, stopped, branch }: RunReport): View {
  const others = Object.entries({ "in review": inReview, failed, stuck, "put back": putBack });
  const tally = [
    `${plural(done.length, "task")} done`,
    ...others.flatMap(([name, { length }]) => (length > 0 ? `${length} ${name}` : [])),
  ];
  const [firstFailed] = failed;
  return [
    `${stopped === null ? "Finished" : `Stopped (${stopped})`}: ${tally.join(", ")}.`,
    branch !== null &&
      `The work is on the branch ${branch}; \`git merge ${shellWord(branch)}\` brings it here.`,
    putBack.length > 0 && `Put back while their command ran: ${mention(putBack, 20)}`,
    ...section(
      "Failed",
      firstOf(
        failed.map(({ id, title, cause }) => [
          `  ${id}: ${title}`,
          toned("faint", cause ? ` (${cause.split("\n", 1)[0]})` : ""),
        ]),
        50,
      ),
    ),
    ...section(
      "Stuck",
      firstOf(
        stuck.map(({ id, cause }) => [`  ${id}: ${cause}`]),
        50,
      ),
    ),
    firstFailed !== undefined &&
      `\n\`agent-tasks log ${shellWord(firstFailed.id)}\` shows its output, and \`agent-tasks reopen --failed\` queues the failures again.`,
  ];
}

export function attemptInFull({ number, agent, startedAt, outcome, cause, branch, output }: Attempt): View {
  return [
    [
      toned("strong", `Attempt ${number}`),
      ` by ${agent}, `,
      { time: startedAt },
      ": ",
      toned(outcome ? TONES[outcome] : "busy", outcome ?? "running"),
    ],
    cause,
    branch !== null && `Its work is on the branch ${branch}.`,
    output !== "" && output.trimEnd(),
  ];
}
