import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import type { Bundle } from "../bundle.js";
import { FormatError } from "../format-error.js";
import { oneLine } from "../one-line.js";
import { isFile, readRecord } from "../source-parts.js";
import { filesIn, leaveOut, mentions, readEach, type SourceFile, stemOf } from "./files.js";
import {
  checkedText,
  conversationText,
  itemOf,
  localTime,
  requireDay,
  type Section,
  sectionsOf,
  textOf,
} from "./markdown.js";
import { Entries } from "./memory-file.js";

const SESSION_FILE = /^session-\d+.*\.md$/i;
const SESSION_TITLE = /^[ \t\ufeff]*#+\s*Sess(?:ão|a\u0303?o)\s+(\d+)\s*[—–-]+\s*(.*\S)/imu;
const SUBHEADING = /^##\s+(.*)/;
const FOOTER = /^(\*\[?Sessão (anterior|arquivada).*\*|-{3,})\s*$/i;

/** context-agent's headings, without accents, and a conversation's. Any other is kept as it is. */
const HEADINGS: Record<string, string> = {
  topicos: "Topics",
  decisoes: "Decisions",
  "tarefas concluidas": "Finished",
  "tarefas pendentes": "Pending",
  "arquivos modificados": "Files changed",
  descobertas: "Findings",
  "erros resolvidos": "Errors",
  "questoes em aberto": "Open questions",
  "divida tecnica": "Technical debt",
  metricas: "Counts",
};
const TOPICS: Record<string, string> = {
  "projetos ativos": "active-projects",
  "bloqueadores ativos": "blockers",
  "convencoes estabelecidas": "established-conventions",
  "ultimas sessoes": "recent-sessions",
};
const PRIORITIES: Record<string, string> = { alta: "high", media: "medium", baixa: "low" };
const TASK_PRIORITIES: Record<string, number> = { alta: 1, media: 2, baixa: 3 };

/** The data folder, given either it or the skill's folder around it. */
export function contextAgentData(path: string): string | undefined {
  return [path, join(path, "data")].find(
    (folder) =>
      mentions(join(folder, "ACTIVE_CONTEXT.md"), /Contexto Ativo/i) ||
      sessionFilesIn(folder).some((file) => mentions(file, SESSION_TITLE)),
  );
}

export function readContextAgent(bundle: Bundle, path: string): void {
  const folder = contextAgentData(path) ?? path;
  const reader = new ContextAgentReader(bundle);
  readEach(bundle, sessionFilesIn(folder), (source) => reader.session(source));
  readEach(bundle, filesIn(join(folder, "archive"), /^ARCHIVE_\d{4}\.md$/i), (source) =>
    reader.yearArchive(source),
  );
  readEach(bundle, [join(folder, "ACTIVE_CONTEXT.md")].filter(isFile), (source) =>
    reader.activeContext(source),
  );
  readEach(bundle, [join(folder, "PROJECT_REGISTRY.md")].filter(isFile), (source) =>
    reader.knowledge("project-registry", source, checkedText(source).trim(), 1),
  );
}

function sessionFilesIn(folder: string): string[] {
  return ["sessions", "archive"].flatMap((name) => filesIn(join(folder, name), SESSION_FILE));
}

function plain(text: string): string {
  return oneLine(text.normalize("NFD").replace(/[^\w\s]/g, "")).toLowerCase();
}

function translated(line: string, heading: string): string {
  if (heading === "Files changed") return line.replace(/^(\s*[-*+] +`.*`) [—–-] \w+\s*$/, "$1");
  return line.replace(
    /\(prioridade: *([^)]+)\)\s*$/i,
    (_, word: string) => `(priority: ${PRIORITIES[plain(word)] ?? plain(word)})`,
  );
}

class ContextAgentReader {
  readonly #entries: Entries;
  /** The same decision is repeated in the active context, and a session in the archive. */
  readonly #seen = new Set<string>();

  constructor(private readonly bundle: Bundle) {
    this.#entries = new Entries(bundle);
  }

  session(source: SourceFile): void {
    const [opening, ...sections] = sectionsOf(checkedText(source), SUBHEADING) as [Section, ...Section[]];
    const title = opening.lines.find((line) => SESSION_TITLE.test(line)) ?? "";
    const origin = { heading: "Origin", line: 1, lines: opening.lines.filter((line) => line !== title) };
    this.#conversation(
      source.file,
      1,
      title,
      [...sections, origin],
      stemOf(source.file).replace(/^session-\d+/i, ""),
    );
  }

  yearArchive(source: SourceFile): void {
    for (const { heading, line, lines } of sectionsOf(checkedText(source), /^(###\s.*)/).slice(1)) {
      const decisions = { heading: "Decisões", line, lines: lines.map((each) => each.trim()) };
      readRecord(this.bundle, () => this.#conversation(source.file, line, heading, [decisions]));
    }
  }

  activeContext(source: SourceFile): void {
    for (const section of sectionsOf(checkedText(source), SUBHEADING).slice(1)) {
      const heading = plain(section.heading);
      if (heading === "tarefas pendentes") this.#tasks(source.file, section);
      else if (heading === "decisoes recentes")
        this.#decisions(source.file, section, "the active context", source.modifiedAt);
      else if (!/^([-*] Nenhum[a]?\.?)?$/i.test(textOf(section)))
        this.knowledge(TOPICS[heading] ?? section.heading, source, textOf(section), section.line);
    }
  }

  knowledge(name: string, { file, modifiedAt }: SourceFile, body: string, line: number): void {
    const type = name === "established-conventions" ? "feedback" : "project";
    this.#entries.put([name], { file, line, body, type, updatedAt: modifiedAt });
  }

  #isNew(key: string): boolean {
    return !this.#seen.has(key) && Boolean(this.#seen.add(key));
  }

  #conversation(file: string, line: number, title: string, sections: readonly Section[], suffix = ""): void {
    const [, number, typed] = SESSION_TITLE.exec(title) ?? [];
    if (number === undefined || typed === undefined)
      throw new FormatError(
        { file, line },
        "The session has no title.",
        "Start it like # Sessão 001 — 2031-03-09.",
      );
    const day = requireDay(typed, { file, line });
    const name = `${day}-session-${number}${suffix}`;
    if (!this.#isNew(name)) {
      leaveOut(this.bundle, file, basename(file), `another file has session ${number}`, line);
      return;
    }
    // Only the day is written down, so the number keeps one day's sessions in order.
    const updatedAt = localTime(day, "00:00") + Number(number);
    const parts = sections.map((section): [string, string] => {
      const heading = HEADINGS[plain(section.heading)] ?? section.heading;
      if (heading === "Decisions") this.#decisions(file, section, `session ${number}`, updatedAt);
      const lines = section.lines
        .filter((each) => !FOOTER.test(each))
        .map((each) => translated(each, heading));
      return [heading, lines.join("\n").trim()];
    });
    this.bundle.documents.push({
      file,
      line,
      kind: "conversation",
      name,
      description: itemOf(parts[0]?.[1] ?? "") ?? `Session ${number}`,
      body: conversationText(`Session ${number} — ${day}`, parts),
      updatedAt,
    });
  }

  #decisions(file: string, { lines, line }: Section, where: string, createdAt: number): void {
    for (const [index, text] of lines.entries()) {
      const decision = itemOf(text)?.replace(/^\[session-\d+\]\s*/i, "");
      if (!decision || !this.#isNew(`decision ${decision}`)) continue;
      const reasoning = `Recorded by context-agent in ${where}.`;
      this.bundle.decisions.push({
        file,
        line: line + index + 1,
        topic: "context-agent",
        decision,
        reasoning,
        createdAt,
      });
    }
  }

  #tasks(file: string, { lines, line }: Section): void {
    let priority: number | undefined;
    for (const [index, text] of lines.entries()) {
      if (text.startsWith("###")) priority = TASK_PRIORITIES[plain(text).split(" ")[0] ?? ""];
      const [, box, title, since] =
        /^(?:\[([ x])\]\s*)?(.+?)(?:(?<!\s)\s*\(desde (session-\d+)\))?$/i.exec(itemOf(text) ?? "") ?? [];
      if (title === undefined || /^Nenhuma?\.?$/i.test(title)) continue;
      // It has no id, and its place in the list changes.
      const id = `ca-${createHash("sha256").update(oneLine(title).normalize()).digest("hex").slice(0, 8)}`;
      if (!this.#isNew(id)) continue;
      const status = box?.trim() ? "done" : "open";
      this.bundle.tasks.push({
        file,
        line: line + index + 1,
        id,
        title,
        priority,
        status,
        body: since && `Pending since ${since}.`,
      });
    }
  }
}
