import { rmSync } from "node:fs";
import { join } from "node:path";
import { slugOf } from "../input/slug.js";
import { checkPath, checkText } from "../input/text.js";
import { localDay } from "../input/time.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Session } from "../session.js";
import type { Transaction } from "../store/transaction.js";
import type { Written } from "../written.js";
import { gatherFacts } from "./facts.js";
import { createFile, HANDOFFS_FOLDER, signatureOf } from "./files.js";
import { firstFree, placeAfter, readEntries } from "./records.js";
import { opened, Shelf } from "./shelf.js";
import { storeCopy } from "./take-in.js";
import { type Heading, renderHandoff } from "./template.js";
import type { Handoff, NewHandoff } from "./types.js";

export async function createHandoff(session: Session, given: NewHandoff): Promise<Written<Handoff>> {
  checkPath("slug", given.slug ?? "");
  const slug = slugOf(given.slug ?? redactSecrets(given.title ?? "").text) || "handoff";
  await session.open({ toWrite: true });
  const shelf = await Shelf.of(session);
  const previous =
    given.continuesFrom === undefined ? shelf.current[0] : await shelf.find(given.continuesFrom);
  const superseded = await Promise.all((given.supersedes ?? []).map((name) => shelf.find(name)));
  const [before] = await shelf.open(previous ? [previous] : []);
  // What a superseded handoff told of must be told again.
  const told = shelf.current.find((entry) => entry.isHere && !superseded.includes(entry));
  const facts = await gatherFacts(session, told?.createdAt ?? 0);

  const { workspace } = session.setting;
  const createdAt = facts.now;
  const [day, time] = [localDay(createdAt), new Date(createdAt).toTimeString().slice(0, 8)];
  const heading: Heading = {
    title: given.title?.trim() || given.slug?.trim() || facts.claims.items[0]?.title || day,
    created: `${day} ${time}`,
    project: workspace.path,
    author: session.caller.name,
    previous: previous && before && { fileName: previous.fileName, title: before.handoff.title },
    supersedes: [...new Set(superseded.map(({ fileName }) => fileName))],
  };
  const { text, count } = redactSecrets(renderHandoff(heading, given, facts));
  checkText("handoff", text);

  const fileOf = (id: string): string => join(workspace.path, HANDOFFS_FOLDER, `${id}.md`);
  // A write that starts again finds the file of its first try.
  const written = new Set<string>();
  const store = async (tx: Transaction): Promise<{ id: string }> => {
    // Writers take turns, so a name that is free here is free in every workspace.
    const entries = await readEntries(tx);
    const taken = new Set(entries.map((entry) => entry.id));
    const stem = `${day}-${time.replaceAll(":", "")}-${slug}`;
    const id = firstFree(
      stem,
      (name) => !taken.has(name) && (written.has(name) || createFile(fileOf(name), text)),
    );
    written.add(id);
    const copy = {
      fileName: `${id}.md`,
      signature: signatureOf(fileOf(id)) ?? "",
      text,
      modifiedAt: createdAt,
    };
    const sortsAt = placeAfter(entries[0], createdAt);
    await storeCopy(tx, "create", id, copy, { created: heading.created, createdAt, sortsAt });
    return { id };
  };
  const { id } = await session.write(store).catch((error: unknown) => {
    // The next command would take it in, and trying again would then make a second.
    for (const name of written) rmSync(fileOf(name), { force: true });
    throw error;
  });
  const { handoff } = opened({ id, file: fileOf(id), createdAt, supersededBy: null }, text);
  return count > 0 ? { ...handoff, redacted: count } : handoff;
}
