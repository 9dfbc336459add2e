import type { CommandCost } from "./measure.js";

/** Prints Markdown, ready for `docs/performance.md`. */
export function table(
  heading: string,
  columns: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const line = (cells: readonly (string | number)[]): string => `| ${cells.join(" | ")} |`;
  console.log(
    [`\n### ${heading}\n`, line(columns), line(columns.map(() => "---")), ...rows.map(line)].join("\n"),
  );
}

export function thousands(count: number): string {
  return Math.round(count).toLocaleString("en");
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`;
}

export function milliseconds(ms: number): string {
  return `${ms < 10 ? ms.toFixed(2) : thousands(ms)} ms`;
}

/** One row for each command and one column for each setting; `costs` holds the settings one after another. */
export function costTable(
  heading: string,
  settings: readonly string[],
  { nodeMs, costs }: { nodeMs: number; costs: CommandCost[] },
): void {
  const names = [...new Set(costs.map(({ name }) => name))];
  const rows = names.map((name) => [
    `\`${name}\``,
    ...costs
      .filter((cost) => cost.name === name)
      .map(({ timesNode, peakMiB }) => `${times(timesNode)}, ${Math.round(peakMiB)} MiB`),
  ]);
  table(`${heading} (an empty Node process: ${milliseconds(nodeMs)})`, ["Command", ...settings], rows);
}
