import { activeDocuments, selectDocuments } from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { syncFiles } from "../documents/working-copy/working-copy.js";
import { type Limited, type Listing, rowLimit } from "../input/listing.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import type { Conversation } from "./types.js";
import { viewConversation } from "./view.js";

export async function listConversations(
  session: Session,
  options: Limited,
): Promise<FromFiles<Listing<Conversation>>> {
  const problems = await syncFiles(session, { kinds: ["conversation"] });
  return session.read(async (reader) => {
    const query = activeDocuments(reader, "conversation");
    const newest = await selectDocuments(
      query.orderBy("updatedAt", "desc").orderBy("name", "desc").limit(rowLimit(options)),
    );
    return {
      items: newest.map(viewConversation),
      total: await countRows(query),
      ...(problems.length > 0 && { problems }),
    };
  });
}
