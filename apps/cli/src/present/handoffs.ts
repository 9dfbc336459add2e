import type { HandoffCheck, HandoffResumption, HandoffValidation } from "@yardmaster/memory-core";
import { firstOf, indented, section, toned, type View } from "../output/view.js";

function listed(lines: readonly string[]): View {
  return firstOf(lines.map((line) => `- ${line}`));
}

export function validationReport({ id, score, rating, passed, deductions }: HandoffValidation): View {
  return [
    toned(passed ? "good" : "bad", `${id} ${passed ? "passes" : "fails"}: ${score}/100 (${rating})`),
    ...deductions.map(({ points, reason }) => `  ${`-${points}`.padStart(3)}  ${reason}`),
  ];
}

export function stalenessReport({ id, freshness, stale, reasons }: HandoffCheck): View {
  return [toned(stale ? "bad" : "good", `${id} is ${freshness}`), ...listed(reasons)];
}

export function resumptionReport(handoff: HandoffResumption): View {
  const { text, chain, missingLink, commitsSince, changedFiles, uncommittedFiles, checklist } = handoff;
  const earlier = chain.map(({ id, title, author }) => `${id}: ${title}${author ? ` (${author})` : ""}`);
  return [
    ...stalenessReport(handoff),
    "",
    indented(text),
    ...section(
      "## Continues from",
      listed([...earlier, ...(missingLink ? [`${missingLink} (not found)`] : [])]),
    ),
    ...section("## Commits since", listed(commitsSince ?? [])),
    ...section("## Files changed since", listed(changedFiles)),
    ...section("## Uncommitted now", listed(uncommittedFiles)),
    ...section(
      "## Checklist",
      checklist.map((item) => `- [${item.ok ? "x" : " "}] ${item.text}`),
    ),
  ];
}
