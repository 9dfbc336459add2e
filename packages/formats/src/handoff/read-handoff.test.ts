import fc from "fast-check";
import { expect, it } from "vitest";
import { readHandoff } from "./read-handoff.js";
import { asProse } from "./sections.js";

const HANDOFF = `# Handoff: Chain the parsers

## Session Metadata
- Created: \`2031-03-01 09:00:00\`
- **Branch:** \`feature/parse\`

## Handoff Chain
- **Continues from**: [a.md](./a.md)
- Supersedes: a.md, b.md.

## 📍 Current State Summary
Half done. [TODO: say more]
\`\`\`sh
# Important Context
\`\`\`

## Pending Work
### 1. Immediate next steps
1. Mend src/lexer.ts:12, then
   run the tests
2. [TODO: second]
### Blockers/Open Questions
- [x] Which grammar?
- [ ] Which encoding?
### Files Modified but Not Committed
| File | Changes |
|---|---|
| \`src/parse.ts\` | see \`docs/a.md\`, \`src/*.ts\`, \`https://example.com/a.html\` |
| src/old.ts | Deleted |
`;

it("reads fields and sections, however they are decorated", () => {
  const read = readHandoff(HANDOFF);
  expect(read).toMatchObject({
    title: "Chain the parsers",
    created: "2031-03-01 09:00:00",
    branch: "feature/parse",
    continuesFrom: "a.md",
    supersedes: ["a.md", "b.md"],
    nextSteps: ["Mend src/lexer.ts:12, then run the tests"],
    blockers: ["Which encoding?"],
    placeholders: 2,
    references: { inTables: ["src/parse.ts"], all: ["src/parse.ts", "src/lexer.ts", "docs/a.md"] },
  });
  expect(read.summary).not.toContain("TODO");
  expect(read.sections.context).toBeUndefined();
});

it("reads the same with other line ends, a byte-order mark or other heading levels", () => {
  for (const text of [`\ufeff${HANDOFF.replaceAll("\n", "\r\n")}`, HANDOFF.replaceAll("### ", "## ")])
    expect(readHandoff(text)).toEqual(readHandoff(HANDOFF));
});

it("keeps any prose within its section", () => {
  const line = fc.constantFrom(
    "## Important Context",
    "# Other",
    "```",
    "````js",
    "~~~",
    "text",
    "",
    "  ## x",
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const prose = asProse(lines.join("\n"));
      const { sections } = readHandoff(`## Current State Summary\n${prose}\n## Important Context\nMine`);
      expect(sections).toEqual({ summary: prose, context: "Mine" });
    }),
  );
});
