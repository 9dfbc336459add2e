import type { Rule } from "./rule.js";
import { tailOf } from "./rule.js";
import { isCode, isPlaceholder, looksChosen, looksGenerated } from "./values.js";

/** Secrets that a standard format gives away, whoever issued them. */
export const CREDENTIALS: readonly Rule[] = [
  {
    kind: "private-key",
    keywords: ["private key"],
    pattern:
      /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----[BE])[\s\S]){0,65536}?)-----END [A-Z\d ]{1,40}-----/g,
    // Prose may name both armour lines with no key between them.
    locate: (match) =>
      /MI[A-Za-z\d+/]{8}|[A-Za-z\d+/]{32}/.test(match[1] ?? "") ? tailOf(match, match[0]) : undefined,
  },
  {
    // A key cut off before its last line, as in shortened command output.
    kind: "private-key",
    keywords: ["private key"],
    pattern:
      /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\[rn]){1,40}[A-Za-z\d+/=]{20}[A-Za-z\d+/=]*){1,1000}/g,
  },
  {
    kind: "jwt",
    keywords: ["eyj"],
    pattern: /eyJ(?<=(?:^|[^\w-]|\\[nrt]|%\w\w)eyJ)[\w-]{8}[\w-]*\.ey[\w-]*\.[\w-]*/g,
  },
  {
    // The password runs to the last "@" before the path, as people leave its own "@" unescaped.
    kind: "url-password",
    keywords: ["://"],
    signs: ["@"],
    pattern: /:\/\/[^\s:/?#"'`[]{0,200}:([^\s/"`]{1,2000})(?=@[\w[$])/g,
    locate(match) {
      const password = match[1] ?? "";
      const followsPort = /^\d{1,5}[?#,;'|)]/.test(password);
      return followsPort || isPlaceholder(password) ? undefined : tailOf(match, password);
    },
  },
  {
    kind: "authorization",
    keywords: ["authorization", "bearer"],
    pattern:
      /(?:(authorization[\\"'\]]{0,3} ?[:=,][ \t\\"']{1,6}|authorization:)(?:(bearer|basic|token|bot|apikey) {1,4})?|bearer {1,4})([\w+/~-][\w.+/~-]*(?<!\.)={0,2})/gi,
    locate(match) {
      const [, header, scheme, value = ""] = match;
      if (isPlaceholder(value) || isCode(value)) return undefined;
      const isBasicPair = scheme?.toLowerCase() === "basic" && /^[ -~]+:[ -~]*$/.test(decodeStart(value));
      const isSecret =
        isBasicPair || looksGenerated(value) || Boolean(header && scheme && looksChosen(value));
      return isSecret ? tailOf(match, value) : undefined;
    },
  },
];

function decodeStart(base64: string): string {
  return Buffer.from(base64.slice(0, 200), "base64").toString("latin1");
}
