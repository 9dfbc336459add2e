import { join, resolve } from "node:path";
import { aroundBlock, withBlock } from "@yardmaster/formats/memory";
import type { DocumentRecord } from "../documents/records.js";
import { findDocument, saveDocument } from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { mergeText } from "../documents/working-copy/merge-text.js";
import { filesOf, NO_FILE, syncFiles } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { isoTime, localDay, parseMoment } from "../input/time.js";
import { readTextFile } from "../project/text-file.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Session, Setting } from "../session.js";
import { sameValue } from "../store/record-kind.js";
import type { Written } from "../written.js";
import { activityIn, dayAround } from "./activity.js";
import type { DailyNote, DailyOptions } from "./types.js";

const MARKERS = { begin: "<!-- yardmaster:activity -->", end: "<!-- /yardmaster:activity -->" };
const TEMPLATE_FILE = "templates/daily-note-template.md";

export async function writeDailyNote(
  session: Session,
  { date, template }: DailyOptions = {},
): Promise<FromFiles<Written<DailyNote>>> {
  const now = session.setting.clock();
  const time = date === undefined ? now : parseMoment("date", date, now, -1);
  const key = { kind: "daily", name: localDay(time) } as const;
  if (key.name > localDay(now))
    throw badInput(`${key.name} has not begun.`, "Give today or an earlier date.");
  const opening = openingOf(session.setting, template, key.name);

  await session.open({ toWrite: true });
  const problems = await syncFiles(session, { kinds: ["daily", "conversation", "knowledge"] });
  const activity = await activityIn(session, dayAround(time));
  const cleaned = activity.map(redactSecrets);
  const lines = cleaned.map(({ text }) => text);
  const {
    document,
    changed,
    redacted = 0,
  } = await session.write(async (tx) => {
    const found = await findDocument(tx, key.kind, key.name);
    const stored = found?.state === "forgotten" ? undefined : found;
    if (stored && sameValue(stored.details.lines, lines)) return { document: stored, changed: false };
    tx.redacted += cleaned.reduce((sum, { count }) => sum + count, 0);
    const body = stored ? rewritten(stored, lines) : withBlock(opening, MARKERS, lines).trimEnd();
    return { document: await saveDocument(tx, "write", key, { body, details: { lines } }), changed: true };
  });
  await syncFiles(session, NO_FILE);
  const [file = null] = await filesOf(session, [key]);
  return {
    id: key.name,
    body: document.body,
    file,
    changed,
    ...(redacted > 0 && { redacted }),
    ...(problems.length > 0 && { problems }),
  };
}

/** What a person typed stays, between the markers too. */
function rewritten({ body, details }: DocumentRecord, lines: readonly string[]): string {
  const fresh = withBlock(body, MARKERS, lines);
  if (!aroundBlock(body, MARKERS).found) return fresh.trimEnd();
  return mergeText(withBlock(body, MARKERS, (details.lines as string[] | undefined) ?? []), fresh, body);
}

/** The text that a new note starts from. */
function openingOf({ cwd, location, clock }: Setting, named: string | undefined, day: string): string {
  const file = named === undefined ? join(location.folder, TEMPLATE_FILE) : resolve(cwd, named);
  const template = readTextFile(file);
  if (template === undefined && named !== undefined)
    throw new YardmasterError("NOT_FOUND", `There is no template ${file}.`, "Check the path.");
  return `${(template ?? "# {{DATE}}").trim()}\n`
    .replaceAll("\r\n", "\n")
    .replace(/\{\{ *DATE *\}\}/gi, day)
    .replace(/\{\{ *TIMESTAMP *\}\}/gi, isoTime(clock()))
    .replace(/\{\{ *ACTIVITY *\}\}/i, `${MARKERS.begin}\n${MARKERS.end}`);
}
