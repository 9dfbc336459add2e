import type { Rule, Span } from "./rule.js";
import { isCode, isPlaceholder, looksChosen, looksGenerated } from "./values.js";

/** A value given to a name that suggests a secret. */
interface Assignment {
  value: string;
  quoted: boolean;
  /** Written as `NAME=value` or `--name=value`, where even a plain word is a literal and not code or prose. */
  setting: boolean;
}

const FLAG_BEFORE = "(?<=(?<flag>--[a-z-]{1,40})|)";
const TYPE = "(?:: ?(?:str|string|String|&str)(?= ?=))?";
// A colon needs a space or a quote after it, which keeps ids such as `fix-token:refresh` out.
const OPERATOR = String.raw`[ \t]{0,20}(?:=>|:=|=(?!=)|:(?=[ \t\\"']))[ \t]{0,20}|(?<=--[a-z-]{1,40}) (?!-)`;
// Only looked at, so that the search goes on inside a harmless quotation.
const QUOTED = String.raw`(?<quote>\\?["'\x60])(?=(?<quoted>.*?)(?<!\\)\k<quote>)`;
const BARE = String.raw`["']?(?<bare>[^\s"'\x60]+?)(?=[,;.)}\]]{0,3}(?:[\s"'\x60]|$|\\[rn"])|[&;,]\w{1,40}=)`;

/** What follows a name: the rest of its quoting, an operator and a value. */
const ASSIGNED = String.raw`${FLAG_BEFORE}(?:\\?["']\]?)?${TYPE}(?<operator>${OPERATOR})(?:${QUOTED}|${BARE})`;

function assignmentRule(
  kind: string,
  keywords: string[],
  names: string,
  isSecret: (assignment: Assignment) => boolean,
): Rule {
  let pattern: RegExp | undefined;
  return {
    kind,
    keywords,
    signs: ["=", ": ", ":\t", ':"', ":'", ":\\", "--"],
    get pattern(): RegExp {
      pattern ??= new RegExp(`(?<name>${names})${ASSIGNED}`, "gi");
      return pattern;
    },
    locate(match): Span | undefined {
      const { name = "", flag, operator = "", quoted, bare = "" } = match.groups ?? {};
      const value = quoted ?? bare;
      if (value.length < 4 || isPlaceholder(value)) return undefined;

      const matchEnd = match.index + match[0].length;
      const start = quoted === undefined ? matchEnd - value.length : matchEnd;
      const isVariable = name === name.toUpperCase();
      const endsLine = /^[\r\n]?$/.test(match.input.charAt(matchEnd));
      const setting =
        operator === "="
          ? isVariable || flag !== undefined
          : operator === ": " && isVariable && endsLine && match.input[match.index - 1] === "_";
      if (quoted === undefined && isCode(value)) return undefined;
      const assignment = { value, quoted: quoted !== undefined, setting };
      return isSecret(assignment) ? { start, end: start + value.length } : undefined;
    },
  };
}

/** The more everyday meanings a name has, the more its value must look like a secret. */
export const ASSIGNMENTS: readonly Rule[] = [
  assignmentRule(
    "password",
    ["pass", "pwd"],
    "pass(?:word|wd|phrase)|(?<=[_;])pwd|(?:db|pg|sql|smtp|mail|redis|ftp|ssh|admin|user)_?pass",
    ({ value, quoted, setting }) =>
      setting || (quoted && /^[!-~]+$/.test(value)) || looksChosen(value) || looksGenerated(value),
  ),
  assignmentRule(
    "secret",
    ["secret", "key"],
    "secret(?:_key_base)?|(?:api|access|secret|private|account|signing|encryption|master|auth)[-_ ]?key",
    ({ value, setting }) => (setting && value.length >= 6) || looksChosen(value) || looksGenerated(value),
  ),
  assignmentRule(
    "token",
    ["token"],
    "token",
    ({ value, setting }) => looksGenerated(value) || (setting && looksChosen(value)),
  ),
];
