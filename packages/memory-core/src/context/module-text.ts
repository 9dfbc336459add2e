import { oneLine } from "../input/text.js";
import type { Module, ModuleChanges } from "./types.js";

// A module is Markdown that people may edit, so its parts are read from the text and changed in place:
//
//   Takes payments and issues refunds.
//
//   Status: active
//   Tech stack: Stripe, PostgreSQL
//
//   - [ ] Retry failed webhooks

const STATUS = /^(?:\*\*)?status:(?:\*\*)? *(.*)$/im;
const TECH_STACK = /^(?:\*\*)?tech[ -]?stack:(?:\*\*)? *(.*)$/im;
const OPEN_TODO = /^[-*] \[ \] +(.*\S) *$/gm;
/** Where the summary ends. */
const FIRST_PART = /^(?:(?:\*\*)?(?:status|tech[ -]?stack):|[-*] \[[ xX]\] |## )/im;

export function readModule(body: string): Pick<Module, "summary" | "status" | "todos" | "techStack"> {
  return {
    summary: body.slice(0, FIRST_PART.exec(body)?.index).trim(),
    status: STATUS.exec(body)?.[1]?.trim() || "active",
    todos: [...body.matchAll(OPEN_TODO)].map(([, todo = ""]) => todo),
    techStack: (TECH_STACK.exec(body)?.[1] ?? "").split(",").map(oneLine).filter(Boolean),
  };
}

export function changedModule(body: string, changes: ModuleChanges): string {
  const present = readModule(body);
  let parts = body.slice(FIRST_PART.exec(body)?.index ?? body.length);
  const setLine = (pattern: RegExp, line: string): void => {
    parts = pattern.test(parts)
      ? parts.replace(pattern, () => line)
      : `${line}\n${/^[-*#]/.test(parts) ? "\n" : ""}${parts}`;
  };
  if (changes.techStack !== undefined)
    setLine(TECH_STACK, `Tech stack: ${changes.techStack.map(oneLine).join(", ")}`);
  if (changes.status !== undefined || !STATUS.test(parts))
    setLine(STATUS, `Status: ${oneLine(changes.status ?? present.status)}`);

  const finished = new Set(changes.removeTodos?.map(oneLine));
  parts = parts
    .replace(OPEN_TODO, (line, todo: string) =>
      finished.has(oneLine(todo)) ? line.replace("[ ]", "[x]") : line,
    )
    .trimEnd();
  for (const todo of new Set(changes.addTodos?.map(oneLine))) {
    if (todo !== "" && !present.todos.map(oneLine).includes(todo))
      parts += `${/^[-*] \[.\] .*$(?![\s\S])/m.test(parts) ? "\n" : "\n\n"}- [ ] ${todo}`;
  }
  return `${(changes.summary ?? present.summary).trim()}\n\n${parts}`.trim();
}
