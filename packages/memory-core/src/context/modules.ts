import type { DocumentRecord } from "../documents/records.js";
import {
  activeDocuments,
  findDocument,
  reviseDocument,
  saveDocument,
  selectDocuments,
} from "../documents/rows.js";
import { NO_FILE, syncFiles } from "../documents/working-copy/working-copy.js";
import { YardmasterError } from "../errors.js";
import { type Limited, type Listing, listingOf, mention, rowLimit } from "../input/listing.js";
import { didYouMean } from "../input/near-misses.js";
import { checkName, oneLine } from "../input/text.js";
import { isoTime } from "../input/time.js";
import type { Session } from "../session.js";
import type { Reader } from "../store/engine.js";
import type { Transaction } from "../store/transaction.js";
import type { Written } from "../written.js";
import { changedModule, readModule } from "./module-text.js";
import type { Module, ModuleChanges } from "./types.js";

type ModuleText = Pick<DocumentRecord, "name" | "body" | "updatedAt">;

/** Stands for a module that only knowledge or pitfalls have named so far. */
function blank({ now }: Reader, name: string): ModuleText {
  return { name, body: "", updatedAt: now };
}

function viewModule({ name, body, updatedAt }: ModuleText, current: string | null): Module {
  return { id: name, ...readModule(body), updatedAt: isoTime(updatedAt), current: name === current };
}

async function currentName({ db }: Reader, agent: string): Promise<string | null> {
  return (
    (await db.selectFrom("agents").select("module").where("name", "=", agent).executeTakeFirst())?.module ??
    null
  );
}

async function makeCurrent({ db, caller }: Transaction, module: string | null): Promise<object> {
  return db.updateTable("agents").set({ module }).where("name", "=", caller.name).executeTakeFirstOrThrow();
}

async function findModule(reader: Reader, name: string): Promise<DocumentRecord | undefined> {
  const document = await findDocument(reader, "module", name);
  return document?.state === "active" ? document : undefined;
}

export function currentModule(session: Session): Promise<Module | undefined> {
  return session.read(async (reader) => {
    const name = await currentName(reader, session.caller.name);
    if (name === null) return undefined;
    const document = await findDocument(reader, "module", name);
    if (document === undefined) return viewModule(blank(reader, name), name);
    return document.state === "active" ? viewModule(document, name) : undefined;
  });
}

export async function listModules(session: Session, options: Limited): Promise<Listing<Module>> {
  await syncFiles(session, { kinds: ["module"] });
  return session.read(async (reader) => {
    const current = await currentName(reader, session.caller.name);
    const documents = await selectDocuments(activeDocuments(reader, "module").orderBy("name"));
    return listingOf(
      documents.map((document) => viewModule(document, current)),
      rowLimit(options),
    );
  });
}

async function noSuchModule(reader: Reader, name: string): Promise<YardmasterError> {
  const names = (await activeDocuments(reader, "module").select("name").execute()).map((row) => row.name);
  return new YardmasterError(
    "NOT_FOUND",
    `There is no module ${name}.`,
    await didYouMean(name, names, "Giving it a summary starts it."),
  );
}

/**
 * Makes it the caller's current module.
 * @param options.orBlank accepts a name that only knowledge or pitfalls have used so far
 */
export async function showModule(session: Session, name: string, { orBlank = false } = {}): Promise<Module> {
  await syncFiles(session, { kind: "module", name });
  const { module, isCurrent } = await session.read(async (reader) => {
    const document = await findModule(reader, name);
    const mentions = reader.db.selectFrom("documents").select("name").where("module", "=", name).limit(1);
    if (document === undefined && !(orBlank && (await mentions.executeTakeFirst())))
      throw await noSuchModule(reader, name);
    return {
      module: viewModule(document ?? blank(reader, name), name),
      isCurrent: name === (await currentName(reader, session.caller.name)),
    };
  });
  if (!isCurrent) await session.write((tx) => makeCurrent(tx, name));
  return module;
}

/** Starts the module if need be, and makes it the caller's current one. */
export async function writeModule(tx: Transaction, name: string, changes: ModuleChanges): Promise<Module> {
  const body = (await findModule(tx, checkName("module", name)))?.body ?? "";
  const { todos } = readModule(body);
  const unknown = changes.removeTodos?.filter((todo) => !todos.map(oneLine).includes(oneLine(todo))) ?? [];
  if (unknown.length > 0) {
    throw new YardmasterError(
      "NOT_FOUND",
      `${name} has no to-do "${unknown[0]}".`,
      `Its to-dos are: ${mention(todos, 10, "; ") || "none"}.`,
    );
  }
  const document = await saveDocument(
    tx,
    "set",
    { kind: "module", name },
    { body: changedModule(body, changes) },
  );
  await makeCurrent(tx, name);
  return viewModule(document, name);
}

export async function setModule(
  session: Session,
  name: string,
  changes: ModuleChanges,
): Promise<Written<Module>> {
  await session.open({ toWrite: true });
  await syncFiles(session, { kind: "module", name });
  const module = await session.write((tx) => writeModule(tx, name, changes));
  await syncFiles(session, NO_FILE);
  return module;
}

/** Its text stays in the journal. */
export async function removeModule(session: Session, name: string): Promise<Module> {
  await syncFiles(session, { kind: "module", name });
  const module = await session.write(async (tx) => {
    const document = await findModule(tx, name);
    if (document === undefined) throw await noSuchModule(tx, name);
    return viewModule(await reviseDocument(tx, "forget", document, { state: "forgotten" }), null);
  });
  await syncFiles(session, NO_FILE);
  return module;
}
