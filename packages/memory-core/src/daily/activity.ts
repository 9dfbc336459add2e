import type { SelectQueryBuilder } from "kysely";
import { viewConversation } from "../conversations/view.js";
import { selectDocuments } from "../documents/rows.js";
import { summaryOf } from "../documents/summary.js";
import { runGit } from "../git/run-git.js";
import { mention } from "../input/listing.js";
import { isoTime } from "../input/time.js";
import type { Session, Setting } from "../session.js";
import type { Reader } from "../store/engine.js";
import type { Tables } from "../store/tables.js";

const MOST_ITEMS = 30;
const NOT_A_REPOSITORY = 128;

/** From `start` up to, but not including, `end`. */
export interface Period {
  start: number;
  end: number;
}

/** From local midnight to the next, which is not always 24 hours. */
export function dayAround(time: number): Period {
  return { start: new Date(time).setHours(0, 0, 0, 0), end: new Date(time).setHours(24, 0, 0, 0) };
}

/** What happened in a period, as lines of Markdown. */
export async function activityIn(session: Session, period: Period): Promise<string[]> {
  const sections = await session.read(async (reader) => {
    const { entries } = await entriesIn(reader, period);
    return {
      Conversations: await conversations(reader, entries),
      ...(await tasks(reader, period, entries)),
      Decisions: await decisions(reader, period),
      Learned: await learned(reader, period, entries),
    };
  });
  const lines = Object.entries({ ...sections, Commits: await commits(session.setting, period) }).flatMap(
    ([heading, items]) => (items.length === 0 ? [] : ["", `## ${heading}`, "", ...bullets(items)]),
  );
  return lines.length === 0 ? ["Nothing was recorded on this day."] : [...lines, ""];
}

function bullets(items: readonly string[]): string[] {
  const more = items.length - MOST_ITEMS;
  return [...items.slice(0, MOST_ITEMS), ...(more > 0 ? [`and ${more} more`] : [])].map(
    (item) => `- ${item.replace(/\s+/g, " ")}`,
  );
}

/** The ids of the records that changed in the period, as a subquery. */
type Entries = SelectQueryBuilder<Tables, "journal", { record: string }>;

/** The journal has no index by time, so what comes before the period is passed over once, and not by each query. */
async function entriesIn({ db }: Reader, { start, end }: Period): Promise<{ entries: Entries }> {
  const during = db.selectFrom("journal").where("at", ">=", start).where("at", "<", end);
  const first = await during.select("seq").orderBy("seq").limit(1).executeTakeFirst();
  return { entries: during.select("record").where("seq", ">=", first?.seq ?? Number.MAX_SAFE_INTEGER) };
}

function touched(entries: Entries, kind: string, action: string): Entries {
  return entries.where("kind", "=", kind).where("action", "=", action);
}

async function conversations(reader: Reader, entries: Entries): Promise<string[]> {
  const saved = reader.db
    .selectFrom("documents")
    .where("kind", "=", "conversation")
    .where("state", "<>", "forgotten")
    .where("name", "in", touched(entries, "conversation", "save"));
  return (await selectDocuments(saved.orderBy("createdAt").orderBy("name"))).map((document) => {
    const { id, agent, pending } = viewConversation(document);
    const left = mention(
      pending.map(({ text }) => summaryOf(text)),
      3,
      "; ",
    );
    return `${id}, ${agent}: ${document.description}${left && ` — left: ${left}`}`;
  });
}

async function tasks(reader: Reader, period: Period, entries: Entries): Promise<Record<string, string[]>> {
  const all = reader.db
    .selectFrom("tasks")
    .select(["id", "title", "status", "finishedBy", "result"])
    .orderBy("ordinal");
  const during = (column: "finishedAt" | "createdAt"): typeof all =>
    all.where(column, ">=", period.start).where(column, "<", period.end);
  const finished = await during("finishedAt").execute();
  const claimed = await all.where("id", "in", touched(entries, "task", "claim")).execute();
  const added = await during("createdAt").execute();
  const told = new Set(finished.map(({ id }) => id));
  const once = (rows: typeof added): string[] =>
    rows
      .filter(({ id }) => !told.has(id) && told.add(id))
      .map(({ id, title }) => `${id}: ${summaryOf(title)}`);
  return {
    "Tasks finished": finished.map(
      ({ id, title, status, finishedBy, result }) =>
        `${id}: ${summaryOf(title)} (${status}, ${finishedBy})${result ? ` — ${summaryOf(result)}` : ""}`,
    ),
    "Tasks started": once(claimed),
    "Tasks added": once(added),
  };
}

async function decisions({ db }: Reader, { start, end }: Period): Promise<string[]> {
  const rows = await db
    .selectFrom("decisions")
    .select(["topic", "decision"])
    .where("createdAt", ">=", start)
    .where("createdAt", "<", end)
    .orderBy("ordinal")
    .execute();
  return rows.map(({ topic, decision }) => `${topic}: ${summaryOf(decision)}`);
}

/** Topics go by name alone, so that a purge leaves no copy of their text in a note. */
async function learned({ db }: Reader, { start }: Period, entries: Entries): Promise<string[]> {
  const rows = await db
    .selectFrom("documents")
    .select(["kind", "name", "description"])
    .where("kind", "in", ["knowledge", "pitfall"])
    .where("state", "=", "active")
    .where("updatedAt", ">=", start)
    .where("name", "in", entries.where("kind", "in", ["knowledge", "pitfall"]))
    .orderBy("name")
    .execute();
  return rows.map(({ kind, name, description }) =>
    kind === "pitfall" ? `Pitfall: ${summaryOf(description)}` : `Topic ${name}`,
  );
}

async function commits({ workspace, env }: Setting, { start, end }: Period): Promise<string[]> {
  const { stdout } = await runGit(
    [
      "log",
      "--branches",
      "--reverse",
      "--no-show-signature",
      "--format=%h %s",
      `--since=${isoTime(start)}`,
      `--until=${isoTime(end - 1)}`,
    ],
    { cwd: workspace.path, env, accept: [NOT_A_REPOSITORY] },
  );
  return stdout.toString().split("\n").filter(Boolean);
}
