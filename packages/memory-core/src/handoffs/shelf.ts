import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type HandoffFile, readHandoff } from "@yardmaster/formats/handoff";
import type { FileProblem } from "../documents/types.js";
import { YardmasterError } from "../errors.js";
import { badInput } from "../input/limits.js";
import { mention } from "../input/listing.js";
import { didYouMean } from "../input/near-misses.js";
import { requireText } from "../input/text.js";
import { isoTime } from "../input/time.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Session } from "../session.js";
import { findWorkspace, workspacePaths } from "../store/workspaces.js";
import { HANDOFFS_FOLDER, readHandoffText, signatureOf } from "./files.js";
import { creationTime, type HandoffEntry, readEntries, stemOf } from "./records.js";
import { takeInHandoffs } from "./take-in.js";
import type { Handoff } from "./types.js";

export interface Shelved extends HandoffEntry {
  file: string;
  isHere: boolean;
  supersededBy: string | null;
}

/** A handoff with its text, in which secrets are replaced. */
export interface Opened {
  handoff: Handoff;
  parsed: HandoffFile;
  text: string;
}

/** The project's handoffs as one workspace sees them, with its files taken in. */
export class Shelf {
  private constructor(
    private readonly session: Session,
    /** Newest first. */
    readonly all: readonly Shelved[],
    readonly problems: FileProblem[],
  ) {}

  static async of(session: Session): Promise<Shelf> {
    const problems = await takeInHandoffs(session);
    const all = await session.read(async (reader) => {
      const entries = await readEntries(reader);
      if (entries.length === 0) return [];
      const { workspace } = session.setting;
      const here = (await findWorkspace(reader, workspace))?.id ?? "";
      const paths = await workspacePaths(reader);
      const successors = new Map(
        entries.flatMap(({ id, fileName, supersedes }) =>
          supersedes.filter((name) => name !== fileName).map((name) => [name, id] as const),
        ),
      );
      return entries.map((entry) => {
        const isHere = here in entry.copies;
        const origin = isHere ? undefined : paths.get(Object.keys(entry.copies)[0] ?? "");
        const file = join(origin ?? workspace.path, HANDOFFS_FOLDER, entry.fileName);
        return { ...entry, file, isHere, supersededBy: successors.get(entry.fileName) ?? null };
      });
    });
    return new Shelf(session, all, problems);
  }

  /** Those that are not superseded: this workspace's first, then the newest. */
  get current(): Shelved[] {
    return this.all.filter(({ supersededBy }) => supersededBy === null).sort(hereFirst);
  }

  named(fileName: string): Shelved | undefined {
    return this.all.filter((entry) => entry.fileName === fileName).sort(hereFirst)[0];
  }

  /** By path, id or a piece of the file's name. Without a name, the latest. */
  async find(name?: string): Promise<Shelved> {
    const matches =
      name === undefined ? this.current.slice(0, 1) : this.#matching(requireText("handoff", name));
    const ids = matches.map(({ id }) => id);
    if (ids.length > 1)
      throw badInput(`${name} fits ${ids.length} handoffs: ${mention(ids)}.`, "Give more of the name.");
    if (matches[0] !== undefined) return matches[0];
    if (name === undefined)
      throw new YardmasterError(
        "NOT_FOUND",
        "There is no handoff yet.",
        "`agent-context handoff create` writes one.",
      );
    const known = this.all.map(({ id }) => id);
    const hint = await didYouMean(name, known, "`agent-context handoff list` shows the handoffs.");
    throw new YardmasterError("NOT_FOUND", `There is no handoff ${name}.`, hint);
  }

  /** The stored texts. */
  async open(entries: readonly Shelved[]): Promise<Opened[]> {
    if (entries.length === 0) return [];
    const rows = await this.session.read((reader) =>
      reader.db
        .selectFrom("documents")
        .select(["name", "body"])
        .where("kind", "=", "handoff")
        .where("name", "in", reader.valueSet(entries.map(({ id }) => id)))
        .execute(),
    );
    const texts = new Map(rows.map(({ name, body }) => [name, body]));
    return entries.map((entry) => opened(entry, texts.get(entry.id) ?? ""));
  }

  /** Like `find`, but a path may be any file. The file is read where it is here, as only it has its secrets. */
  async read(name?: string): Promise<Opened & { original: string }> {
    const path = resolve(this.session.setting.cwd, name ?? "");
    if (isFile(path))
      return readFile(
        path,
        this.all.find(({ file }) => file === path),
      );
    const entry = await this.find(name);
    if (entry.isHere && isFile(entry.file) && signatureOf(entry.file) !== undefined)
      return readFile(entry.file, entry);
    const [stored] = (await this.open([entry])) as [Opened];
    return { ...stored, original: stored.text };
  }

  #matching(name: string): Shelved[] {
    const path = resolve(this.session.setting.cwd, name);
    const piece = stemOf(name).toLowerCase();
    const exact =
      this.all.find(({ file }) => file === path) ?? this.all.find(({ id }) => id.toLowerCase() === piece);
    return exact ? [exact] : this.all.filter(({ id }) => piece !== "" && id.toLowerCase().includes(piece));
  }
}

type Identity = Pick<Shelved, "id" | "file" | "createdAt" | "supersededBy">;

function hereFirst(a: Shelved, b: Shelved): number {
  return Number(b.isHere) - Number(a.isHere);
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function readFile(file: string, entry: Shelved | undefined): Opened & { original: string } {
  const original = readHandoffText(file);
  return { ...opened(entry ?? outsider(file, original), redactSecrets(original).text), original };
}

/** A file outside the handoffs folder is read, but not stored. */
function outsider(file: string, text: string): Identity {
  const createdAt = creationTime(readHandoff(text), file) ?? statSync(file).mtimeMs;
  return { id: stemOf(file), file, createdAt, supersededBy: null };
}

export function opened({ id, file, createdAt, supersededBy }: Identity, text: string): Opened {
  const parsed = readHandoff(text);
  const { title, author, branch, summary, nextSteps, placeholders, continuesFrom } = parsed;
  const handoff: Handoff = {
    id,
    file,
    title: title ?? id,
    author,
    createdAt: isoTime(createdAt),
    branch,
    summary,
    nextSteps,
    status: placeholders === 0 ? "Complete" : placeholders <= 3 ? "In Progress" : "Needs Work",
    continuesFrom,
    supersededBy,
  };
  return { handoff, parsed, text };
}
