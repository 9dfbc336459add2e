import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  type FileRecord,
  isShellScript,
  type Piece,
  type Revision,
  revise,
  SET_ASIDE,
  UneditableError,
} from "@yardmaster/platforms/install";
import { asYardmasterError, YardmasterError } from "../errors.js";
import { isWithin } from "../project/memory-folder.js";
import { readTextFile } from "../project/text-file.js";
import { type Ledger, ownerOf } from "./ledger.js";
import type { SetupProblem } from "./types.js";
import type { Wish } from "./wishes.js";

export interface FilePlan extends Revision {
  before: string | null;
  purposes: Set<string>;
  /** Whether the file is a hook of the user's that must make way for one that runs it. */
  setsAside: boolean;
}

/** What each file should become. Making it writes nothing. */
export class Plan {
  readonly files = new Map<string, FilePlan>();
  readonly problems = new Map<string, SetupProblem>();

  /** With `fence`, links that lead out of that folder are not followed. */
  constructor(
    private readonly ledger: Ledger,
    private readonly fence: string | undefined,
  ) {}

  /** Makes the wish's pieces all that its installation has, in every file. */
  grant({ installation, pieces }: Wish): void {
    const owner = ownerOf(installation);
    const byFile = new Map<string, Piece[]>(filesOf(this.ledger, owner).map((file) => [file, []]));
    for (const piece of pieces)
      this.attempt(piece.file, () => {
        const file = this.#destination(piece);
        byFile.set(file, [...(byFile.get(file) ?? []), piece]);
      });
    for (const [file, wanted] of byFile)
      this.attempt(file, () => {
        const isGuard = wanted.some(({ purpose }) => purpose === "git guard");
        this.#revise(file, this.files.get(file) ?? this.#read(file, isGuard), owner, wanted);
      });
  }

  /** Takes out entries that have our names but no record, as in a checkout that was moved or cloned. */
  sweep({ installation, pieces }: Wish): void {
    const owner = ownerOf(installation);
    for (const piece of pieces) {
      const { edit, purpose, opening } = piece;
      if (purpose === "sandbox" || !existsSync(piece.file)) continue;
      if (!/yardmaster|yd\.cjs/.test(readFileSync(piece.file, "utf8"))) continue;
      this.attempt(piece.file, () => {
        const file = this.#destination(piece);
        if (this.ledger.files[file] !== undefined) return;
        const present = this.files.get(file) ?? this.#read(file, false);
        const record = {
          edits: [{ edit, purpose, owners: [owner] }],
          traces: {},
          vacancy: { was: null, opening },
        };
        this.#revise(file, { ...present, record }, owner, []);
      });
    }
  }

  /** A failure with one file is reported, and does not stop the others. */
  attempt(file: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.files.delete(file);
      this.problems.set(file, { file, ...explained(file, error).toJSON() });
    }
  }

  #revise(file: string, present: FilePlan, owner: string, pieces: Piece[]): void {
    if (this.problems.has(file)) return;
    const next = revise(present, owner, pieces);
    for (const { purpose, owners } of [...present.record.edits, ...next.record.edits])
      if (owners.includes(owner)) present.purposes.add(purpose);
    this.files.set(file, { ...present, ...next });
  }

  #read(file: string, isGuard: boolean): FilePlan {
    const setsAside = isGuard && cannotHoldGuard(file);
    if (setsAside && lstatSync(file + SET_ASIDE, { throwIfNoEntry: false }))
      throw new UneditableError(`it must be renamed, and ${file}${SET_ASIDE} is in the way`);
    const text = setsAside ? null : (readTextFile(file) ?? null);
    const record: FileRecord = this.ledger.files[file] ?? { edits: [], traces: {} };
    return { before: text, text, record, purposes: new Set(), setsAside };
  }

  /** The real file, so that two names for it get one edit. */
  #destination({ file, purpose }: Piece): string {
    if (purpose === "git guard") return join(realPath(dirname(file)), basename(file));
    const real = realPath(file);
    if (purpose === "settings" || this.fence === undefined || isWithin(this.fence, real)) return real;
    throw new YardmasterError(
      "BAD_FILE",
      `${file} leads to ${real}, outside the project, and was left as it is.`,
      "To have that file edited, add --follow-links.",
    );
  }
}

export function filesOf({ files }: Ledger, owner: string): string[] {
  return Object.keys(files).filter((file) => files[file]?.edits.some(({ owners }) => owners.includes(owner)));
}

export function explained(file: string, error: unknown): YardmasterError {
  if (!(error instanceof UneditableError)) return asYardmasterError(error);
  return new YardmasterError(
    "BAD_FILE",
    `${file} was left as it is: ${error.message}.`,
    "Mend it, then run this again.",
  );
}

function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) throw new UneditableError(`there is no drive ${path}`);
  const real = join(realPath(dirname(path)), basename(path));
  if (lstatSync(real, { throwIfNoEntry: false })) throw new UneditableError(`the link ${path} leads nowhere`);
  return real;
}

/** A link, a hook that is switched off, or a program in another language. */
function cannotHoldGuard(file: string): boolean {
  const found = lstatSync(file, { throwIfNoEntry: false });
  if (found === undefined) return false;
  const runs = process.platform === "win32" || (found.mode & 0o100) !== 0;
  return !(found.isFile() && runs && isShellScript(readFileSync(file, "utf8")));
}
