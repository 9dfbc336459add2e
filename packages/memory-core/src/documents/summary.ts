import { type AliasedRawBuilder, sql } from "kysely";

const SUMMARY_LENGTH = 100;

/** The description, or else enough of the body to make a summary from. */
export function summaryColumn(): AliasedRawBuilder<string, "summary"> {
  return sql<string>`substr(case when description = '' then body else description end, 1, 400)`.as("summary");
}

/** The first line that says something: not a heading, where there is another. */
export function summaryOf(text: string): string {
  const lines = text
    .slice(0, 400)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const line = (lines.find((each) => !each.startsWith("#")) ?? lines[0] ?? "").replace(/^[#>*-]+ +/, "");
  return line.length <= SUMMARY_LENGTH
    ? line
    : `${line.slice(0, SUMMARY_LENGTH - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
