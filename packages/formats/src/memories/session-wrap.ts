import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Bundle, emptyBundle } from "../bundle.js";
import { FormatError } from "../format-error.js";
import { isFile, paragraphs, readRecord } from "../source-parts.js";
import { filesIn, leaveOut, MARKDOWN, readEach, type SourceFile } from "./files.js";
import {
  checkedText,
  conversationText,
  gistOf,
  localTime,
  quoted,
  requireDay,
  sectionsOf,
  textOf,
} from "./markdown.js";
import { Entries } from "./memory-file.js";
import { readMemoryFolder } from "./memory-folder.js";
import {
  DECISION_FILE,
  DECISION_HEADING,
  STATE_FILE,
  WRAP_FILE,
  wrapFilesIn,
} from "./session-wrap-layout.js";
import { addTasks } from "./session-wrap-tasks.js";

const LABEL = /^\*\*(decision|reasoning|trade-?offs)(?::\*\*|\*\*:)/im;
const NO_TRADE_OFFS = /^[-*] \(none documented yet\)$/im;

/** All but the knowledge, which a memory folder reads from its own files. */
export function readSessionWrapRecords(folder: string, bundle = emptyBundle("session-wrap")): Bundle {
  readEach(bundle, [join(folder, "tasks", "tasks.json")].filter(isFile), (source) =>
    addTasks(bundle, source),
  );
  readEach(bundle, filesIn(join(folder, "decisions"), DECISION_FILE), (source) =>
    addDecisions(bundle, source),
  );
  readEach(bundle, filesIn(join(folder, "agents"), STATE_FILE), ({ file, modifiedAt }) => {
    const agent = basename(file).replace(STATE_FILE, "$1");
    // A share is an exact copy, line ends included.
    bundle.states.push({ file, line: 1, agent, content: readFileSync(file, "utf8"), updatedAt: modifiedAt });
  });
  addWraps(bundle, wrapFilesIn(folder));
  return bundle;
}

export function readSessionWrap(bundle: Bundle, folder: string): void {
  readSessionWrapRecords(folder, bundle);
  const entries = new Entries(bundle);
  readMemoryFolder(bundle, folder, { entries, nested: false });
  readEach(bundle, filesIn(join(folder, "knowledge"), MARKDOWN), (source) => entries.add(source));
  for (const file of filesIn(join(folder, "checkpoints"), /\.snapshot$/))
    leaveOut(bundle, file, basename(file), "a session-wrap checkpoint holds too little to restore from");
}

function addDecisions(bundle: Bundle, source: SourceFile): void {
  const { file } = source;
  const [, typed = "", topic = ""] = DECISION_FILE.exec(basename(file)) ?? [];
  const day = requireDay(typed, { file });
  for (const [index, section] of sectionsOf(checkedText(source), DECISION_HEADING).entries()) {
    const { heading, line } = section;
    const [before = "", ...labelled] = textOf(section).split(LABEL);
    if (heading === "" && labelled.length === 0) {
      if (before !== "") leaveOut(bundle, file, topic, "this text is outside any decision");
      continue;
    }
    const part = (label: RegExp): string =>
      paragraphs(
        ...labelled
          .filter((_, at) => at % 2 === 1 && label.test(labelled[at - 1] ?? ""))
          .map((text) => text.trim()),
      );
    readRecord(bundle, () => {
      const [, clock, agent = ""] = /^\[(.*?)\]\s*(.*)/.exec(heading) ?? [];
      const decision = part(/decision/i);
      const time = localTime(day, clock);
      if (decision === "" || Number.isNaN(time))
        throw new FormatError(
          { file, line },
          "This entry lacks a time of day or a decision.",
          "Write ## [09:30] AGENT, then **Decision:** and its text.",
        );
      const tradeOffs = part(/trade/i).replace(NO_TRADE_OFFS, "").trim();
      bundle.decisions.push({
        file,
        line,
        topic,
        decision,
        reasoning:
          paragraphs(part(/reasoning/i), before.trim(), tradeOffs && `Trade-offs:\n${tradeOffs}`) ||
          "Not recorded.",
        agent: agent.toLowerCase() || undefined,
        // Keeps those of one minute in order.
        createdAt: time + index,
      });
    });
  }
}

/** A summary is the first lines of its day's wrap, so it stands in only for one that is gone. */
function addWraps(bundle: Bundle, files: readonly string[]): void {
  const isSummary = (file: string): number => Number(/summary\.md$/i.test(file));
  const seen = new Set<string>();
  readEach(
    bundle,
    files.toSorted((a, b) => isSummary(a) - isSummary(b)),
    (source) => {
      const { file, modifiedAt } = source;
      const day = requireDay(basename(file).replace(WRAP_FILE, "$1"), { file });
      if (seen.has(day)) return leaveOut(bundle, file, basename(file), `another file has the wrap of ${day}`);
      seen.add(day);
      const text = checkedText(source).replace(/^---\n.*?\n---\n/s, (fields) =>
        fields.replaceAll("---\n", ""),
      );
      bundle.documents.push({
        file,
        line: 1,
        kind: "conversation",
        name: `wrap-${day}`,
        description: gistOf(source.text.replace(/^---\n.*?\n---\n/s, "")),
        body: conversationText(`Session wrap — ${day}`, [["Summary", quoted(text)]]),
        updatedAt: Math.min(localTime(day), modifiedAt),
      });
    },
  );
}
