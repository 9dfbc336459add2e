import { isGrant } from "./checks/leases.js";
import { type Tally, violationsIn } from "./checks/tally.js";
import { type Call, INTERFACES } from "./record.js";
import { groupBy, type Replay } from "./replay.js";

const VIOLATIONS_SHOWN = 20;

/** The figures of a run, and what was checked. */
export function report({ calls, steps }: Replay, tallies: readonly Tally[]): string {
  const wrote = new Set(steps.map(({ call }) => call));
  const count = (counts: (call: Call) => boolean): number[] => [
    calls.filter(counts).length,
    ...INTERFACES.map((via) => calls.filter((call) => call.via === via && counts(call)).length),
  ];
  const refusals = groupBy(
    calls.flatMap(({ outcome }) => (outcome.is === "refused" ? [outcome.code] : [])),
    (code) => code,
  );
  const frozen = calls.filter(({ fault }) => fault === "freeze");
  const unharmed = calls.filter(({ fault }) => fault === undefined);
  const clearOfFreezes = unharmed.filter(
    ({ sentAt, endedAt }) => !frozen.some((other) => other.sentAt <= endedAt && other.endedAt >= sentAt),
  );
  const violations = violationsIn(tallies);

  return [
    row("", ["all", ...INTERFACES]),
    row(
      "Operations",
      count(() => true),
    ),
    row(
      "  acknowledged",
      count(({ outcome }) => outcome.is === "acknowledged"),
    ),
    row(
      "  refused",
      count(({ outcome }) => outcome.is === "refused"),
    ),
    row(
      "  unanswered",
      count(({ outcome }) => outcome.is === "unanswered"),
    ),
    row(
      "Kills",
      count(({ fault }) => fault === "kill"),
    ),
    row(
      "  of a call in flight",
      count(({ fault, outcome }) => fault === "kill" && outcome.is === "unanswered"),
    ),
    row(
      "  between its commit and its answer",
      count((call) => call.outcome.is === "unanswered" && wrote.has(call)),
    ),
    row(
      "Freezes",
      count(({ fault }) => fault === "freeze"),
    ),
    row("Lapsed claims taken over", [
      steps.filter((step) => isGrant(step) && step.was?.status === "claimed").length,
    ]),
    row("Longest wait of a call that was left alone, ms", [longestWait(unharmed)]),
    row("  while no process was frozen", [longestWait(clearOfFreezes)]),
    "",
    `Refusals: ${[...refusals]
      .map(([code, all]) => `${code} ${all.length}`)
      .sort()
      .join(", ")}`,
    "",
    row("", ["checked", "broken"]),
    ...tallies.map(({ invariant, checked, violations }) => row(invariant, [checked, violations.length])),
    "",
    `Violations: ${violations.length}`,
    ...violations.slice(0, VIOLATIONS_SHOWN),
  ].join("\n");
}

function longestWait(calls: readonly Call[]): number {
  return calls.reduce((longest, { sentAt, endedAt }) => Math.max(longest, endedAt - sentAt), 0);
}

function row(label: string, cells: readonly (string | number)[]): string {
  return label.padEnd(50) + cells.map((cell) => cell.toLocaleString("en-US").padStart(9)).join("");
}
