import { newestConversations } from "../conversations/list.js";
import { activeDocuments } from "../documents/rows.js";
import { EVERY_FILE } from "../documents/working-copy/working-copy.js";
import { isoTime } from "../input/time.js";
import { syncShelves } from "../knowledge/shelves.js";
import type { Session } from "../session.js";
import { unreadBy } from "../share/messages.js";
import { countRows } from "../store/count.js";
import { readyFor } from "../tasks/lookup.js";
import { countByStatus } from "../tasks/progress.js";
import { currentModule } from "./modules.js";
import type { Overview } from "./types.js";

export async function overview(session: Session): Promise<Overview> {
  const { caller, setting } = session;
  await syncShelves(session, EVERY_FILE);
  const module = (await currentModule(session))?.id ?? null;
  const [conversation] = (await newestConversations(session, 1)).items;
  return session.read(async (reader) => {
    const tasks = reader.db.selectFrom("tasks");
    const counts = await countByStatus(reader);
    const claims = await tasks
      .select("id")
      .where("status", "=", "claimed")
      .where("holder", "=", caller.name)
      .orderBy("ordinal")
      .execute();
    const total = Object.values(counts).reduce((sum, count) => sum + count, 0) - counts.cancelled;
    return {
      id: setting.location.project,
      folder: setting.location.folder,
      caller: caller.name,
      module,
      claims: claims.map(({ id }) => id),
      unread: await countRows(unreadBy(reader, session)),
      tasks: {
        total,
        done: counts.done,
        ready: await countRows(readyFor(tasks, reader.now)),
        claimed: counts.claimed,
        failed: counts.failed,
      },
      knowledge: await countRows(activeDocuments(reader, "knowledge")),
      decisions: await countRows(reader.db.selectFrom("decisions")),
      lastConversationAt: isoTime(conversation?.updatedAt ?? null),
    };
  });
}
