import { rowLimit } from "../input/listing.js";
import type { Session } from "../session.js";
import { countRows } from "../store/count.js";
import { findWorkspace, workspacePaths, workspacesElsewhere } from "../store/workspaces.js";
import { interruptedRestore, newestFirst, viewCheckpoint } from "./lookup.js";
import type { CheckpointFilter, CheckpointList } from "./types.js";

export function listCheckpoints(session: Session, filter: CheckpointFilter): Promise<CheckpointList> {
  return session.read(async (reader) => {
    const here = (await findWorkspace(reader, session.setting.workspace))?.id ?? "";
    const paths = (await workspacePaths(reader)).set(here, session.setting.workspace.path);
    const elsewhere = await workspacesElsewhere(reader, session.setting.workspace);
    const everywhere = reader.db.selectFrom("checkpoints");
    const query = filter.all ? everywhere : everywhere.where("workspace", "=", here);
    const records = await newestFirst(query.limit(rowLimit(filter)));
    return {
      items: records.map((record) =>
        viewCheckpoint(record, paths.get(record.workspace) ?? "", elsewhere.has(record.workspace)),
      ),
      total: await countRows(query),
      interrupted: await interruptedRestore(reader, here),
    };
  });
}
