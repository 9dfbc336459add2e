import { basename } from "node:path";
import { viewConversation } from "../conversations/view.js";
import { activeDocuments, selectDocuments } from "../documents/rows.js";
import { YardmasterError } from "../errors.js";
import { type Limited, type Listing, listingOf, rowLimit } from "../input/listing.js";
import { isoTime } from "../input/time.js";
import { listProjects } from "../project/registry.js";
import { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import { inClaimOrder, readyFor } from "../tasks/lookup.js";
import type { ProjectSummary } from "./types.js";

type Activity = Pick<ProjectSummary, "lastActivityAt" | "nextStep" | "problem">;

/** The next step is the task in hand; else the best ready one; else what the last conversation left. */
async function activityOf(reader: Reader): Promise<Activity> {
  const last = await reader.db
    .selectFrom("journal")
    .select("at")
    .orderBy("seq", "desc")
    .limit(1)
    .executeTakeFirst();
  const tasks = inClaimOrder(reader.db.selectFrom("tasks"));
  const task =
    (await tasks.where("status", "=", "claimed").select(["id", "title"]).limit(1).executeTakeFirst()) ??
    (await readyFor(tasks, reader.now).select(["id", "title"]).limit(1).executeTakeFirst());
  const [conversation] = await selectDocuments(
    activeDocuments(reader, "conversation").orderBy("updatedAt", "desc").limit(1),
  );
  const nextStep = task
    ? `${task.id}: ${task.title}`
    : conversation && viewConversation(conversation).pending[0]?.text;
  return { lastActivityAt: isoTime(last?.at ?? null), nextStep: nextStep ?? null };
}

/** Every project in the default location, and this one wherever it is; the latest active first. */
export async function listProjectSummaries(
  session: Session,
  options: Limited,
): Promise<Listing<ProjectSummary>> {
  const { home, location, workspace } = session.setting;
  const places = new Map(
    listProjects(home, "").map(({ folder, identity: { name, root } }) => [folder, { name, root }]),
  );
  if (session.exists && !places.has(location.folder))
    places.set(location.folder, { name: location.project, root: workspace.path });
  const names = [...places.values()].map(({ name }) => name);

  const projects: ProjectSummary[] = [];
  for (const [folder, { name, root }] of places) {
    const current = folder === location.folder;
    const other = current
      ? session
      : new Session(
          { ...session.setting, location: { project: name, folder, source: "default" } },
          session.caller,
        );
    if (!other.exists) continue;
    const activity = await other.read(activityOf).catch((error: unknown): Activity => {
      // One project's trouble must not hide the others.
      if (error instanceof YardmasterError)
        return { lastActivityAt: null, nextStep: null, problem: error.message };
      throw error;
    });
    if (!current) await other.close();
    const id = names.indexOf(name) === names.lastIndexOf(name) ? name : basename(folder);
    projects.push({ id, name, root, folder, ...activity, current });
  }
  projects.sort((a, b) => Date.parse(b.lastActivityAt ?? "1970") - Date.parse(a.lastActivityAt ?? "1970"));
  return listingOf(projects, rowLimit(options));
}
