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
  const sections = await session.read(async (reader) => ({
    Conversations: await conversations(reader, period),
    ...(await tasks(reader, period)),
    Decisions: await decisions(reader, period),
    Learned: await learned(reader, period),
  }));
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

/** The ids of the records of a kind that changed in the period, as a subquery. */
function touched(
  { db }: Reader,
  { start, end }: Period,
  kind: string,
  actions: readonly string[],
): SelectQueryBuilder<Tables, "journal", { record: string }> {
  return db
    .selectFrom("journal")
    .select("record")
    .where("at", ">=", start)
    .where("at", "<", end)
    .where("kind", "=", kind)
    .where("action", "in", actions);
}

async function conversations(reader: Reader, period: Period): Promise<string[]> {
  const saved = reader.db
    .selectFrom("documents")
    .where("kind", "=", "conversation")
    .where("state", "<>", "forgotten")
    .where("name", "in", touched(reader, period, "conversation", ["save"]));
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

async function tasks(reader: Reader, period: Period): Promise<Record<string, string[]>> {
  const all = reader.db
    .selectFrom("tasks")
    .select(["id", "title", "status", "finishedBy", "result"])
    .orderBy("ordinal");
  const during = (column: "finishedAt" | "createdAt"): typeof all =>
    all.where(column, ">=", period.start).where(column, "<", period.end);
  const finished = await during("finishedAt").execute();
  const claimed = await all.where("id", "in", touched(reader, period, "task", ["claim"])).execute();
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
async function learned({ db }: Reader, { start, end }: Period): Promise<string[]> {
  const rows = await db
    .selectFrom("documents")
    .select(["kind", "name", "description"])
    .where("kind", "in", ["knowledge", "pitfall"])
    .where("state", "=", "active")
    .where("updatedAt", ">=", start)
    .where(
      "name",
      "in",
      db
        .selectFrom("journal")
        .select("record")
        .where("kind", "in", ["knowledge", "pitfall"])
        .where("at", ">=", start)
        .where("at", "<", end),
    )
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
