import type {
  Bundle,
  DecisionRecord,
  DocumentRecord,
  NoteRecord,
  StateRecord,
  Unreadable,
} from "@yardmaster/formats";
import { KNOWLEDGE_TYPES } from "../../documents/working-copy/layout.js";
import { YardmasterError } from "../../errors.js";
import { checkName, checkNames, checkText, requireText } from "../../input/text.js";
import { checkAgentName } from "../../project/caller.js";
import type { Place } from "../../project/paths.js";
import { redactSecrets } from "../../secrets/redact.js";
import { checkTask, type IncomingTask } from "../task-source.js";

export interface ImportedTask extends IncomingTask {
  file: string;
  formerId: string | undefined;
}

/** A bundle whose records the store will accept. The others have joined `unreadable`. */
export interface CheckedBundle extends Omit<Bundle, "tasks"> {
  tasks: ImportedTask[];
}

/** @param source stands for the file of a task that names none */
export function checkBundle(place: Place, bundle: Bundle, source: string): CheckedBundle {
  const unreadable = [...bundle.unreadable];
  const passing = <Given extends { file?: string; line: number }, Checked>(
    records: readonly Given[],
    check: (record: Given) => Checked,
  ): Checked[] =>
    records.flatMap((record) => {
      try {
        return [check(record)];
      } catch (error) {
        if (!(error instanceof YardmasterError)) throw error;
        unreadable.push({ file: record.file ?? source, line: record.line, reason: error.message });
        return [];
      }
    });
  return {
    ...bundle,
    tasks: passing(bundle.tasks, (task) =>
      Object.assign(checkTask(place, task), { file: task.file ?? source, formerId: task.formerId }),
    ),
    notes: passing(bundle.notes, checkNote),
    decisions: passing(bundle.decisions, checkDecision),
    documents: passing(bundle.documents, checkDocument),
    states: passing(bundle.states, checkState),
    unreadable,
  };
}

export function refuseUnreadable(unreadable: readonly Unreadable[]): void {
  if (unreadable.length === 0) return;
  const lines = unreadable.map(({ file, line, reason }) => redactSecrets(`${file}:${line}: ${reason}`).text);
  throw new YardmasterError(
    "BAD_FILE",
    lines.length === 1 ? lines.join("") : [`${lines.length} records cannot be read:`, ...lines].join("\n"),
    "Nothing was imported. Correct the source, or add --skip-unreadable to import the rest.",
  );
}

function checkAuthor(agent: string | undefined): string | undefined {
  return agent?.trim() ? checkAgentName(agent.trim()) : undefined;
}

function checkNote(note: NoteRecord): NoteRecord {
  checkText("note", note.text);
  return { ...note, text: requireText("note", note.text), agent: checkAuthor(note.agent) };
}

function checkDecision(record: DecisionRecord): DecisionRecord {
  for (const text of [record.decision, record.reasoning, ...(record.alternatives ?? [])])
    checkText("decision", text);
  return {
    ...record,
    topic: checkName("topic", record.topic),
    decision: requireText("decision", record.decision),
    tags: checkNames("tag", record.tags ?? []),
    agent: checkAuthor(record.agent),
  };
}

function checkDocument(record: DocumentRecord): DocumentRecord {
  for (const text of [record.body, record.description ?? ""]) checkText("text", text);
  const typed = record.type?.toLowerCase();
  const type = KNOWLEDGE_TYPES.find((known) => known === typed);
  const isKnowledge = record.kind === "knowledge";
  return {
    ...record,
    name: checkName("name", record.name),
    body: record.kind === "handoff" ? record.body : record.body.replace(/^\s*\n/, "").trimEnd(),
    type: isKnowledge ? (type ?? "project") : undefined,
    // Another tool's own type is kept as a tag.
    tags: checkNames("tag", [...(record.tags ?? []), ...(isKnowledge && typed && !type ? [typed] : [])]),
    module: record.module ? checkName("module", record.module) : undefined,
  };
}

function checkState(record: StateRecord): StateRecord {
  checkText("state", record.content);
  return { ...record, agent: checkAgentName(record.agent) };
}
