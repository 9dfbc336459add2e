import type { Decision } from "@yardmaster/memory-core";
import { indented, toned, type View } from "../output/view.js";

export function decisionInFull(decision: Decision): View {
  const standing =
    decision.supersededBy === null
      ? toned("good", "in force")
      : toned("faint", `superseded by ${decision.supersededBy}`);
  return [
    [
      toned("strong", `${decision.id} ${decision.topic}`),
      " (",
      standing,
      `), by ${decision.agent}, `,
      { time: decision.createdAt },
    ],
    indented(decision.decision),
    indented(`Because: ${decision.reasoning}`),
    ...decision.alternatives.map((alternative) => indented(`Not: ${alternative}`)),
    decision.task !== null && [`  Task: ${decision.task}`],
    decision.tags.length > 0 && [`  Tags: ${decision.tags.join(", ")}`],
  ];
}
