import type { DocumentRecord } from "../documents/records.js";
import { BLANK } from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { filesOf, NO_FILE, syncFiles } from "../documents/working-copy/working-copy.js";
import { localDay } from "../input/time.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Session } from "../session.js";
import { shortHash } from "../store/ids.js";
import { sameValue } from "../store/record-kind.js";
import type { Written } from "../written.js";
import { writeBookmark } from "./bookmarks.js";
import { capture, hasSubstance } from "./capture.js";
import { type Choice, chooseTranscript } from "./choose.js";
import { NOTHING_SAID } from "./records.js";
import { saidIn } from "./said.js";
import { findConversation, holdsAll, type Incoming, storeConversation } from "./store.js";
import type { SavedConversation, SaveOptions } from "./types.js";
import { viewConversation } from "./view.js";

type Outcome = FromFiles<Written<{ document?: DocumentRecord; changed: boolean }>>;

interface Terms {
  /** The store is this machine's own, beside a project's on a server. */
  isUnshared?: boolean;
  /** Looks for no transcript. */
  wordsOnly?: boolean;
}

/** Records a transcript, the caller's own words, or both. One transcript is always one conversation. */
export async function saveConversation(
  session: Session,
  options: SaveOptions = {},
  { isUnshared = false, wordsOnly = false }: Terms = {},
): Promise<FromFiles<Written<SavedConversation>>> {
  const { setting, caller } = session;
  let secrets = 0;
  const clean = (text: string): string => {
    const redaction = redactSecrets(text);
    secrets += redaction.count;
    return redaction.text;
  };
  const said = saidIn(options, setting, clean);
  const hasWords = !sameValue(said, NOTHING_SAID);
  const { file, candidates }: Choice = wordsOnly
    ? { candidates: [] }
    : await chooseTranscript(session, options.session, hasWords);
  await session.open({ toWrite: true });
  const read = file === undefined ? undefined : await capture(setting, file, clean);

  const captured = read?.captured ?? null;
  const day = localDay(captured?.startedAt ?? setting.clock());
  const key = shortHash(captured?.sessionId ?? file ?? JSON.stringify([caller.name, day, said]));
  const incoming = {
    sources: { key, day, captured, said },
    module: options.module || undefined,
    idPrefix: isUnshared ? "local-" : "",
    likelyId: read?.earlier?.conversation,
  };
  const isWorthKeeping = hasWords || (captured !== null && hasSubstance(captured));
  const { document, changed, redacted = 0, problems } = await keep(session, incoming, isWorthKeeping);
  const id = document?.name ?? null;
  const bookmark = read && { file: read.captured.file, state: read.state, conversation: id };
  if (bookmark && !sameValue(bookmark, read.earlier)) writeBookmark(setting, bookmark);

  const unsaved = {
    ...BLANK,
    name: "",
    details: incoming.sources,
    updatedBy: caller.name,
    updatedAt: setting.clock(),
  };
  const [path = null] = document ? await filesOf(session, [document]) : [];
  return {
    ...viewConversation(document ?? unsaved),
    id,
    changed,
    file: path,
    transcript: file ?? null,
    candidates,
    skipped: read?.skipped ?? { unknownRecords: 0, unreadableLines: 0, halfWrittenLine: false },
    compactions: read?.compactions ?? 0,
    context: read?.context ?? { used: 0, window: null },
    ...(changed && secrets + redacted > 0 && { redacted: secrets + redacted }),
    ...(problems?.length && { problems }),
  };
}

async function keep(session: Session, incoming: Incoming, isWorthKeeping: boolean): Promise<Outcome> {
  const found = await session.read((reader) => findConversation(reader, incoming));
  if (found === undefined && !isWorthKeeping) return { changed: false };
  // Files that a person added are taken in first, so that a new conversation does not take their number.
  const problems = await syncFiles(session, found ?? { kinds: ["conversation"] });
  const work = { ...incoming, likelyId: found?.name };
  const current = found && (await session.read((reader) => findConversation(reader, work)));
  if (current && holdsAll(current, work)) return { document: current, changed: false, problems };
  const outcome = await session.write((tx) => storeConversation(tx, work));
  await syncFiles(session, NO_FILE);
  return { ...outcome, problems };
}
