import { existsSync } from "node:fs";
import { join } from "node:path";
import { CLASH_NOTE } from "../documents/clash.js";
import type { DocumentRecord } from "../documents/records.js";
import { activeDocuments, expiryOf, selectDocuments } from "../documents/rows.js";
import type { FromFiles } from "../documents/types.js";
import { isoDay } from "../documents/working-copy/render.js";
import { EVERY_FILE } from "../documents/working-copy/working-copy.js";
import { type Limited, type Listing, listingOf, mention, rowLimit } from "../input/listing.js";
import { splitBody } from "../knowledge/body.js";
import { shelvesOf, syncShelves, withProblems } from "../knowledge/shelves.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import { progressOf } from "../tasks/progress.js";
import { similarEntries } from "./similar.js";
import { lengthFindings } from "./summarize.js";
import type { Finding } from "./types.js";

/** A relative path with a folder and an extension, perhaps with a line number. A host name is no folder. */
const FILE_PATH = /^((?:\.\/)?\.?[\w-]+\/(?:[\w.-]+\/)*[\w.-]+\.[A-Za-z]\w{0,7})(?::\d+)*[.:!?]?$/;
const LONGEST_PATH = 260;

/** What needs someone's judgement: tasks first, then entries. */
export async function review(session: Session, options: Limited = {}): Promise<FromFiles<Listing<Finding>>> {
  const limit = rowLimit(options);
  const problems = await syncShelves(session, EVERY_FILE);
  const { workspace, clock } = session.setting;
  const findings = [await session.read(taskFindings)];
  for (const shelf of shelvesOf(session)) {
    const entries = await shelf.read((reader) =>
      selectDocuments(activeDocuments(reader, "knowledge").orderBy("createdAt").orderBy("name")),
    );
    findings.push(entries.flatMap((entry) => entryFindings(entry, clock())));
    // The user's own entries may speak of any project's files.
    if (shelf === session) findings.push(entries.flatMap((entry) => missingFiles(entry, workspace.path)));
    findings.push(similarEntries(entries));
  }
  return withProblems(listingOf(findings.flat(), limit), problems);
}

async function taskFindings(reader: Reader): Promise<Finding[]> {
  const { stuck, failed, claims } = await progressOf(reader);
  const finding = (id: string, issue: Finding["issue"], detail: string): Finding => ({
    kind: "task",
    id,
    issue,
    detail,
  });
  return [
    ...stuck.map(({ id, cause, wayOut }) => finding(id, "stuck", `${cause}. ${wayOut}`)),
    ...failed.map(({ id }) => finding(id, "failed", "reopen it, or cancel it")),
    ...claims
      .filter(({ leaseExpiresAt }) => Date.parse(leaseExpiresAt ?? "") <= reader.now)
      .map(({ id, assignee }) => finding(id, "lapsed", `${assignee} has let the claim lapse`)),
  ];
}

function entryFindings(entry: DocumentRecord, now: number): Finding[] {
  const { kind, name: id, body } = entry;
  const findings = lengthFindings(id, body);
  if (body.includes(CLASH_NOTE))
    findings.push({
      kind,
      id,
      issue: "clash",
      detail: "edited in two places at once; keep one of the texts",
    });
  if (expiryOf(entry) <= now) {
    const detail = `expired on ${isoDay(expiryOf(entry))}; confirm, correct or forget it`;
    findings.push({ kind, id, issue: "stale", detail });
  }
  return findings;
}

function missingFiles({ kind, name: id, body }: DocumentRecord, workspace: string): Finding[] {
  const words = splitBody(body).facts.split(/[\s`'"()[\]<>,;*]+/);
  const paths = words.flatMap((word) => (word.length <= LONGEST_PATH && FILE_PATH.exec(word)?.[1]) || []);
  const gone = [...new Set(paths)].filter(
    (path) => !path.includes("../") && !existsSync(join(workspace, path)),
  );
  const detail = `names what is not in the workspace: ${mention(gone, 3)}`;
  return gone.length === 0 ? [] : [{ kind, id, issue: "missing-file", detail }];
}
