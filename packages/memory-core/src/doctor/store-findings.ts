import { doubtFiles } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import { isoTime } from "../input/time.js";
import { storeFile } from "../project/memory-folder.js";
import type { Session } from "../session.js";
import { type Recovery, recoverStore } from "../store/sqlite/backups/recover.js";
import { type Finding, failed, fine } from "./finding.js";

/** The stores that this machine keeps for what is not the project's to share. */
export function storesBeside(session: Session): Session[] {
  const existing = [session.personal(), session.unshared()].filter((own) => own?.exists) as Session[];
  return [...new Map(existing.map((own) => [own.setting.location.folder, own])).values()];
}

/** Checks a store, and rebuilds it from its backups if it is damaged. */
export async function storeFindings(session: Session): Promise<Finding[]> {
  const verdict = await verdictOn(session);
  if (verdict !== undefined) return [fine(verdict)];
  const file = storeFile(session.setting.location.folder);
  const recovery = await recoverStore(file, {
    isStillDamaged: async () => (await verdictOn(session)) === undefined,
    rewindFollowers: (replayed) => doubtFiles(session, replayed),
  });
  // What a recovery did is told only this once, so a later failure must not take its place.
  const afterwards = await session.verify().then(fine, failed);
  return recovery === undefined ? [afterwards] : [recovered(file, recovery), afterwards];
}

/** Undefined for a damaged file, which is then closed. */
function verdictOn(session: Session): Promise<string | undefined> {
  return session.verify().catch(async (error: unknown) => {
    const isDamaged = error instanceof YardmasterError && error.code === "STORE_DAMAGED";
    if (!isDamaged || session.setting.location.database !== undefined) throw error;
    await session.letGo();
    return undefined;
  });
}

function recovered(file: string, { keptIn, isWhole, lastChangeAt }: Recovery): Finding {
  const what = `${file} was ${keptIn === undefined ? "missing" : "damaged"}, and has been rebuilt from its backup`;
  const kept = keptIn === undefined ? "" : `. The damaged file is in ${keptIn}`;
  const reach = lastChangeAt === undefined ? "" : ` up to the change of ${isoTime(lastChangeAt)}`;
  if (isWhole) return fine(`${what}${reach}${kept}`);
  return {
    ok: false,
    detail: `${what}${reach}, but the backup's log has a gap, and anything that came after it is missing${kept}`,
    fix: "Repeat what was done since then. Markdown files that are newer are taken in by themselves.",
  };
}
