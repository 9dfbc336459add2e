import type { Workspace } from "../project/types.js";
import type { Reader, Writer } from "./engine.js";
import { randomWord } from "./ids.js";

/** Gives a workspace an id that outlasts a move, so that its checkpoints and changes stay its own. */
export interface WorkspaceRow {
  id: string;
  path: string;
  fingerprint: string | null;
  machine: string | null;
}

export async function findWorkspace(
  { db }: Reader,
  { path, fingerprint, machine }: Workspace,
): Promise<WorkspaceRow | undefined> {
  const rows = await db
    .selectFrom("workspaces")
    .selectAll()
    .where((eb) => eb.or([eb("path", "=", path), eb("fingerprint", "=", fingerprint)]))
    .where("machine", "is not distinct from", machine ?? null)
    .execute();
  return rows.find((row) => fingerprint !== null && row.fingerprint === fingerprint) ?? rows[0];
}

export async function registerWorkspace(writer: Writer, workspace: Workspace): Promise<string> {
  const { path, fingerprint, machine = null } = workspace;
  const known = await findWorkspace(writer, workspace);
  if (known === undefined) {
    const id = randomWord(8);
    await writer.insertRows("workspaces", [{ id, path, fingerprint, machine }]);
    return id;
  }
  if (known.path !== path || known.fingerprint !== fingerprint) {
    await writer.db.updateTable("workspaces").set({ path, fingerprint }).where("id", "=", known.id).execute();
  }
  return known.id;
}

/** Each workspace's path, by id. */
export async function workspacePaths({ db }: Reader): Promise<Map<string, string>> {
  const rows = await db.selectFrom("workspaces").select(["id", "path"]).execute();
  return new Map(rows.map((row) => [row.id, row.path]));
}

/** The ids of the workspaces on other machines than this one. */
export async function workspacesElsewhere({ db }: Reader, { machine }: Workspace): Promise<Set<string>> {
  const rows = await db
    .selectFrom("workspaces")
    .select("id")
    .where("machine", "is distinct from", machine ?? null)
    .execute();
  return new Set(rows.map(({ id }) => id));
}
