import { STUB_TOPICS, withoutStub } from "@yardmaster/formats/memory";
import { listDecisions } from "../../decisions/queries.js";
import type { DocumentKind, DocumentRecord } from "../../documents/records.js";
import {
  activeDocuments,
  type DocumentQuery,
  expiryOf,
  named,
  selectDocuments,
} from "../../documents/rows.js";
import { summaryOf } from "../../documents/summary.js";
import { shelvesOf } from "../../knowledge/shelves.js";
import type { Session } from "../../session.js";
import { countRows } from "../../store/count.js";
import type { Reader } from "../../store/engine.js";
import type { Section } from "./fit.js";
import { inline, quoted } from "./wording.js";

// The parts of a briefing that tell what is known.

const STANDING_TOPICS = ["conventions", "known-issues"];

type Counted = Section & { total: number };

/** What the briefing is about, if anything in particular. */
export interface Focus {
  module: string | undefined;
  task: string | undefined;
  /** Ids that a search for it found, by kind, best first. */
  related: (kind: string) => string[];
}

function latest(query: DocumentQuery, most: number): Promise<DocumentRecord[]> {
  return selectDocuments(
    query.orderBy("pinned", "desc").orderBy("updatedAt", "desc").orderBy("name", "desc").limit(most),
  );
}

/** Those of the module and those that the search found, then the latest. */
async function chosen(
  kind: DocumentKind,
  query: DocumentQuery,
  focus: Focus,
  most: number,
): Promise<DocumentRecord[]> {
  const ids = focus.related(kind);
  const found = ids.length === 0 ? [] : await selectDocuments(named(query, ids));
  const ofModule =
    focus.module === undefined ? [] : await latest(query.where("module", "=", focus.module), most);
  const all = [
    ...ofModule,
    ...found.sort((a, b) => ids.indexOf(a.name) - ids.indexOf(b.name)),
    ...(await latest(query, most)),
  ];
  return [...new Map(all.map((document) => [document.name, document])).values()].slice(0, most);
}

/** All but the stubs that session-wrap left. */
async function writtenKnowledge(reader: Reader): Promise<DocumentQuery> {
  const all = activeDocuments(reader, "knowledge");
  const stubs = (await selectDocuments(named(all, STUB_TOPICS)))
    .filter(({ body, description }) => description === "" && withoutStub(body) === "")
    .map(({ name }) => name);
  return stubs.length === 0 ? all : all.where("name", "not in", stubs);
}

/** Pinned rules; the standing topics; what bears on the focus; and the other entries, by their summaries unless `full`. */
export async function knowledgeSections(
  session: Session,
  focus: Focus,
  most: number,
  { full, lasting }: { full?: boolean | undefined; lasting?: boolean | undefined },
): Promise<Record<"pinned" | "standing" | "related" | "others", Section>> {
  const section = (title: string, first: number, more: string): Counted => ({
    title,
    items: [],
    total: 0,
    first,
    more,
  });
  const sections = {
    pinned: section("Pinned rules", 10, "agent-knowledge context --pinned"),
    standing: section("Conventions and known issues", 2, "agent-knowledge get TOPIC"),
    related: section("Related knowledge", 4, "agent-knowledge get TOPIC"),
    others: section("Knowledge", 4, "agent-knowledge search WORDS"),
  };
  for (const shelf of shelvesOf(session)) {
    const found = await shelf.read(async (reader) => {
      const parts: { to: Counted; items: string[]; total: number }[] = [];
      const add = (
        to: Counted,
        documents: readonly DocumentRecord[],
        inFull: boolean,
        total = documents.length,
      ): void => {
        const items = documents.map((document) => {
          const body = withoutStub(document.body);
          const head = `- ${document.name}${expiryOf(document) <= reader.now ? " [STALE]" : ""}:`;
          return inFull
            ? `${head}\n${quoted(body.slice(0, 100_000))}`
            : `${head} ${summaryOf(document.description || body)}`;
        });
        parts.push({ to, items, total });
      };
      const all = await writtenKnowledge(reader);
      // A synced file may be committed, so it gets nothing personal.
      const entries = lasting ? all.where("type", "is distinct from", "user") : all;
      const pinned = entries.where("pinned", "=", 1);
      const rest = entries.where("pinned", "=", 0).where("name", "not in", STANDING_TOPICS);
      const picked = await chosen("knowledge", rest, focus, most);
      const isRelated = ({ name, module }: DocumentRecord): boolean =>
        module === focus.module || focus.related("knowledge").includes(name);
      const related = picked.filter(isRelated);
      add(sections.pinned, await latest(pinned, 5 * most), true, await countRows(pinned));
      add(
        sections.standing,
        await selectDocuments(named(entries.where("pinned", "=", 0), STANDING_TOPICS)),
        true,
      );
      add(sections.related, related, true);
      add(
        sections.others,
        picked.filter((each) => !isRelated(each)),
        full === true,
        (await countRows(rest)) - related.length,
      );
      return parts;
    });
    for (const { to, items, total } of found)
      Object.assign(to, { items: to.items.concat(items), total: to.total + total });
  }
  return sections;
}

export async function decisionsSection(reader: Reader, focus: Focus, most: number): Promise<Section> {
  const inForce = await listDecisions(reader, { inForce: true, limit: most });
  const ids = focus.related("decision");
  const ofTask =
    focus.task === undefined ? [] : (await listDecisions(reader, { inForce: true, task: focus.task })).items;
  const ofModule =
    focus.module === undefined
      ? []
      : (await listDecisions(reader, { inForce: true, tag: focus.module })).items;
  const found = ids.length === 0 ? [] : (await listDecisions(reader, { inForce: true, ids })).items;
  const all = [
    ...ofTask,
    ...ofModule,
    ...found.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
    ...inForce.items,
  ];
  const items = [
    ...new Map(
      all.map(({ id, topic, decision, reasoning }) => [
        id,
        `- ${topic}: ${inline(decision)} (why: ${inline(reasoning, 40)})`,
      ]),
    ).values(),
  ];
  return { title: "Decisions in force", items, total: inForce.total, first: 5, more: "agent-decision list" };
}

export async function pitfallsSection(reader: Reader, focus: Focus, most: number): Promise<Section> {
  const pitfalls = activeDocuments(reader, "pitfall");
  const items = (await chosen("pitfall", pitfalls, focus, most)).map(
    ({ description, body }) => `- ${inline(description, 40)} Fix: ${inline(body)}`,
  );
  return {
    title: "Pitfalls",
    items,
    total: await countRows(pitfalls),
    first: 3,
    more: "agent-knowledge pitfall",
  };
}
