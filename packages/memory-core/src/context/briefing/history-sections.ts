import type { Conversation } from "../../conversations/types.js";
import { viewConversation } from "../../conversations/view.js";
import type { DocumentRecord } from "../../documents/records.js";
import { activeDocuments, selectDocuments } from "../../documents/rows.js";
import { Shelf } from "../../handoffs/shelf.js";
import type { Freshness, Handoff } from "../../handoffs/types.js";
import { type Listing, mention } from "../../input/listing.js";
import { DAY, localDay } from "../../input/time.js";
import type { Session } from "../../session.js";
import type { Reader } from "../../store/engine.js";
import type { Section } from "./fit.js";
import { inline, quoted } from "./wording.js";

// The parts of a briefing that tell what has happened. Their sources overlap, and each thing is told once.

const DAYS_OF_NOTES = 3;
/** The one part of a day's activity that no other section tells. */
const FINISHED_TASKS = "## Tasks finished";

/** Puts a time into words. */
type When = (time: number) => string;

/** How much is told: the tokens of a summary and of a list's entry, and the entries of a list. */
interface Detail {
  summary: number;
  entry: number;
  entries: number;
}

const BRIEF: Detail = { summary: 50, entry: 30, entries: 2 };
const USUAL: Detail = { summary: 90, entry: 40, entries: 4 };
const AMPLE: Detail = { summary: 450, entry: 90, entries: 12 };

export function handoffsSection(
  { items, total }: Listing<Handoff & { freshness: Freshness }>,
  except: string | undefined,
  when: When,
): Section {
  const shown = items.filter(({ id }) => id !== except);
  const isFirstToTell = (id: string, step: string): boolean =>
    items.find(({ nextSteps }) => nextSteps.includes(step))?.id === id;
  const tell = (detail: Detail): string[] =>
    shown.map(({ id, author, createdAt, freshness, summary, nextSteps }) => {
      const about = [author, when(Date.parse(createdAt)), freshness].filter(Boolean).join(", ");
      const next = listed(
        nextSteps.filter((step) => isFirstToTell(id, step)),
        detail,
      );
      return `- ${id} (${about}): ${inline(summary, detail.summary)}${next && `\n  Next: ${next}`}`;
    });
  return {
    title: "Handoffs",
    items: tell(USUAL),
    fuller: tell(AMPLE).slice(0, 1),
    total: total - (items.length - shown.length),
    first: 2,
    more: "agent-context handoff list",
  };
}

/** The newest few. Their next steps are out of date, wherever else they are written. */
export async function supersededHandoffs(session: Session, most: number): Promise<Handoff[]> {
  const shelf = await Shelf.of(session);
  const entries = shelf.all.filter(({ supersededBy }) => supersededBy !== null).slice(0, most);
  return (await shelf.open(entries)).map(({ handoff }) => handoff);
}

export function conversationsSection(
  { items, total }: Listing<DocumentRecord>,
  { current, superseded }: Record<"current" | "superseded", readonly Handoff[]>,
  when: When,
): Section {
  const told = new Set(current.flatMap(({ summary, nextSteps }) => [summary, ...nextSteps]).map(gist));
  const conversations = items.map((row) => untold(withoutOutdated(viewConversation(row), superseded), told));
  return {
    title: "Recent conversations",
    items: conversations.map((each, index) => tellConversation(each, index === 0 ? USUAL : BRIEF, when)),
    fuller: conversations
      .slice(0, 2)
      .map((each, index) => tellConversation(each, index === 0 ? AMPLE : USUAL, when)),
    total,
    first: 2,
    more: "agent-context search WORDS --kind conversation",
  };
}

/** A text without its markup, for comparing. */
function gist(text: string): string {
  return text.replace(/ \(guessed\)$/, "").replace(/[\s!-/:-@[-`{-~]+/g, "");
}

/** A step that was named again after its handoff was written still stands. */
function withoutOutdated(conversation: Conversation, superseded: readonly Handoff[]): Conversation {
  const later = superseded.filter(
    ({ createdAt }) => Date.parse(createdAt) >= Date.parse(conversation.updatedAt),
  );
  const outdated = new Set(later.flatMap(({ nextSteps }) => nextSteps).map(gist));
  return { ...conversation, pending: conversation.pending.filter(({ text }) => !outdated.has(gist(text))) };
}

function untold(conversation: Conversation, told: ReadonlySet<string>): Conversation {
  const { summary, finished, pending } = conversation;
  const outcome = gist(summary);
  return {
    ...conversation,
    // A handoff adds its own counts to the summary.
    summary: [...told].some((text) => text.startsWith(outcome)) ? "" : summary,
    // A guess is a sentence of the agent's, often one of the summary.
    finished: finished.filter((text) => !(text.endsWith("(guessed)") && outcome.includes(gist(text)))),
    pending: pending.filter(({ text }) => !told.has(gist(text))),
  };
}

function tellConversation(conversation: Conversation, detail: Detail, when: When): string {
  const { id, agent, updatedAt, summary, topics, finished, pending, filesModified, openQuestions } =
    conversation;
  const lines = {
    Asked: inline(topics[0] ?? "", detail.entry),
    "Last asked": inline(topics.slice(1).at(-1) ?? "", detail.entry),
    Left: listed(
      pending.map(({ text }) => text),
      detail,
    ),
    Open: listed(openQuestions, detail),
    Outcome: inline(summary.replace(/^#+ /gm, ""), detail.summary),
    Done: listed(finished, detail),
    Files: fileList(filesModified, 2 * detail.entries),
  };
  const details = Object.entries(lines).flatMap(([name, text]) => (text ? `\n  ${name}: ${text}` : []));
  return `- Conversation ${id}, ${agent}, ${when(Date.parse(updatedAt))}${details.join("")}`;
}

function listed(texts: readonly string[], { entry, entries }: Detail): string {
  return mention(
    texts.map((text, index) => (index < entries ? inline(text, entry) : text)),
    entries,
    "; ",
  );
}

/** Names the folder that they share once. */
function fileList(files: readonly string[], most: number): string {
  const [first = "", ...others] = files.slice(0, most);
  const folders = [...first.matchAll(/(?<=.)[\\/]/g)].map(({ index }) => first.slice(0, index + 1));
  const shared = folders.findLast((folder) => others.every((file) => file.startsWith(folder)));
  if (shared === undefined || others.length === 0) return mention(files, most);
  return `in ${shared}: ${mention(
    files.map((file) => file.slice(shared.length)),
    most,
  )}`;
}

export async function dailySection(reader: Reader): Promise<Section> {
  const days = Array.from({ length: DAYS_OF_NOTES + 1 }, (_, back) => localDay(reader.now - back * DAY));
  const notes = await selectDocuments(
    activeDocuments(reader, "daily").where("name", "in", days).orderBy("name", "desc"),
  );
  const items = notes.flatMap((note) => {
    const news = newsIn(note);
    return news === "" ? [] : `- ${note.name}:\n${quoted(news)}`;
  });
  return { title: "Daily notes", items, first: 1, more: "agent-context daily" };
}

/** What a person typed in a note, and the tasks that were finished. */
function newsIn({ body, details }: DocumentRecord): string {
  const repeated = new Set<string>();
  let heading = "";
  for (const line of (details.lines as string[] | undefined) ?? []) {
    if (line.startsWith("## ")) heading = line;
    if (heading !== FINISHED_TASKS) repeated.add(line);
  }
  const isHeading = (line = "# "): boolean => /^#+ /.test(line);
  return body
    .replace(/<!--.*?-->|^# .*/gm, "")
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "" && !repeated.has(line))
    .filter((line, index, lines) => !(isHeading(line) && isHeading(lines[index + 1])))
    .map((line) => line.replace(/^#+ (.*)/, "$1:"))
    .join("\n");
}
