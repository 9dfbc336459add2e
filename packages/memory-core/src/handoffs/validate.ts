import { type HandoffFile, SECTIONS, type SectionName } from "@yardmaster/formats/handoff";
import { mention } from "../input/listing.js";
import { containsSecret, redactSecrets } from "../secrets/redact.js";
import type { Session } from "../session.js";
import { Shelf } from "./shelf.js";
import { missingFrom } from "./staleness.js";
import type { HandoffValidation } from "./types.js";

const REQUIRED: readonly SectionName[] = ["summary", "context", "nextSteps"];
const RECOMMENDED: readonly SectionName[] = [
  "architecture",
  "criticalFiles",
  "filesModified",
  "decisions",
  "assumptions",
  "gotchas",
];
const SHORTEST_SECTION = 50;
const PASS_MARK = 70;

export async function validateHandoff(session: Session, name?: string): Promise<HandoffValidation> {
  const { handoff, parsed, original } = await (await Shelf.of(session)).read(name);
  const secrets = redactSecrets(original).count;
  const missing = missingFrom(session.setting, parsed.references.all);
  const deductions = [
    {
      points: parsed.placeholders > 0 ? 30 : 0,
      reason: `[TODO: …] placeholders left: ${parsed.placeholders}.`,
    },
    ...REQUIRED.flatMap((section) => {
      const fault = faultOf(parsed, section);
      return fault === undefined ? [] : [{ points: 10, reason: `${SECTIONS[section]} ${fault}.` }];
    }),
    ...(secrets > 0 ? [{ points: 20, reason: secretsReason(original) }] : []),
    {
      points: Math.min(5 * missing.length, 20),
      reason: `Files that it names are missing: ${mention(missing)}.`,
    },
    ...RECOMMENDED.filter((section) => parsed.sections[section] === undefined).map((section) => ({
      points: 2,
      reason: `${SECTIONS[section]} is recommended, and missing.`,
    })),
  ].filter(({ points }) => points > 0);
  const score = Math.max(
    0,
    deductions.reduce((left, { points }) => left - points, 100),
  );
  const rating = score >= 90 ? "Excellent" : score >= PASS_MARK ? "Good" : score >= 50 ? "Fair" : "Poor";
  return { ...handoff, score, rating, passed: score >= PASS_MARK && secrets === 0, secrets, deductions };
}

function faultOf({ sections }: HandoffFile, section: SectionName): string | undefined {
  const text = sections[section];
  if (text === undefined) return "is required, and missing";
  if (text.includes("[TODO:")) return "still holds a placeholder";
  return text.length < SHORTEST_SECTION ? `is under ${SHORTEST_SECTION} characters` : undefined;
}

/** Says where, never what. */
function secretsReason(text: string): string {
  const lines = text.split("\n").flatMap((line, index) => (containsSecret(line) ? [String(index + 1)] : []));
  return `It holds a secret${lines.length > 0 ? `, on line ${mention(lines)}` : ""}. Take it out of the file.`;
}
