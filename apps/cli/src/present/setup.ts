import { type SetupReport, YardmasterError } from "@yardmaster/memory-core";
import { indented, section, type View } from "../output/view.js";

const DONE = { create: "Created", edit: "Edited", delete: "Deleted" };

export function presentSetup({ changes, platforms, dryRun, problems }: SetupReport, unchanged: string): View {
  const files = changes.flatMap(
    ({ id, action, purposes, diff }): View => [
      `${dryRun ? `Would ${action}` : DONE[action]} ${id} (${purposes.join(", ")})`,
      dryRun && diff !== null && indented(diff.replaceAll("\r\n", "\n")),
    ],
  );
  return [
    ...files,
    changes.length === 0 && problems.length === 0 && unchanged,
    ...platforms.flatMap(({ id, advice }) =>
      section(
        id,
        advice.map((line) => indented(line)),
      ),
    ),
  ];
}

export function setupWarnings({ problems }: SetupReport): string[] {
  return problems.map(({ message, hint }) => `${message} ${hint}`);
}

export function setupStatus({ problems: [first] }: SetupReport): number {
  return first === undefined ? 0 : new YardmasterError(first.code, first.message, first.hint).exitStatus;
}
