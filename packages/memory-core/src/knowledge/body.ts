import { oneLine } from "../input/text.js";

const HISTORY_HEADING = "## History";
const HISTORY_LINE = /^> Updated \d{4}-\d\d-\d\d:/;

/** An entry's text, and the "Updated" lines that close it, oldest first. */
export interface Body {
  facts: string;
  history: string[];
}

export function splitBody(body: string): Body {
  const at = `\n${body}`.lastIndexOf(`\n${HISTORY_HEADING}\n`);
  const history =
    at === -1
      ? []
      : body
          .slice(at + HISTORY_HEADING.length)
          .split("\n")
          .filter((line) => line.trim() !== "");
  if (history.length === 0 || !history.every((line) => HISTORY_LINE.test(line)))
    return { facts: body, history: [] };
  return { facts: body.slice(0, at).trimEnd(), history };
}

export function joinBody({ facts, history }: Body): string {
  return history.length === 0 ? facts : `${facts}\n\n${HISTORY_HEADING}\n${history.join("\n")}`;
}

/** As a file would give it back: with line feeds, and no blank lines around it. */
export function tidy(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(/^\ufeff?(?:[ \t]*\n)*/, "")
    .trimEnd();
}

export function appended(body: string, text: string): string {
  const { facts, history } = splitBody(body);
  const continuesList = /^[-*] /.test(text) && /^[-*] /.test(facts.slice(facts.lastIndexOf("\n") + 1));
  return joinBody({
    facts: facts === "" ? text : `${facts}${continuesList ? "\n" : "\n\n"}${text}`,
    history,
  });
}

export function replaced(body: string, text: string, day: string, reason: string): string {
  const line = `> Updated ${day}: ${oneLine(reason)}`;
  // The new text may be the old one, edited, with its history still on it.
  return joinBody({ facts: splitBody(text).facts, history: [...splitBody(body).history, line] });
}
