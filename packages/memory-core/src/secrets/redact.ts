import { ASSIGNMENTS } from "./assignments.js";
import { CREDENTIALS } from "./credentials.js";
import { PROVIDER_KEYS } from "./provider-keys.js";
import { type Span, tailOf } from "./rule.js";

interface Secret extends Span {
  kind: string;
}

/** Replaces each secret with a marker such as `[REDACTED:github-token]`. Markers are not secrets. */
export function redactSecrets(text: string): { text: string; count: number } {
  const secrets = findSecrets(text).sort((a, b) => a.start - b.start);
  let redacted = "";
  let position = 0;
  let count = 0;
  for (const { start, end, kind } of secrets) {
    // Overlapping finds are one secret, such as a provider's key given to a variable.
    if (start >= position) {
      redacted += `${text.slice(position, start)}[REDACTED:${kind}]`;
      count += 1;
    }
    position = Math.max(position, end);
  }
  return { text: redacted + text.slice(position), count };
}

export function containsSecret(text: string): boolean {
  return findSecrets(text).length > 0;
}

/** Every rule's finds, those of the most specific rules first. */
function findSecrets(text: string): Secret[] {
  const lowerCase = text.toLowerCase();
  const isPresent = (piece: string): boolean => lowerCase.includes(piece);
  const secrets: Secret[] = [];
  for (const rule of [...PROVIDER_KEYS, ...CREDENTIALS, ...ASSIGNMENTS]) {
    if (!rule.keywords.some(isPresent) || rule.signs?.some(isPresent) === false) continue;
    for (const match of text.matchAll(rule.pattern)) {
      const span = rule.locate ? rule.locate(match) : tailOf(match, match[0]);
      if (span) secrets.push({ ...span, kind: rule.kind });
    }
  }
  return secrets;
}
