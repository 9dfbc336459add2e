import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { systemCode } from "../../errors.js";
import { MAX_TEXT_BYTES } from "../../input/limits.js";
import { isWithin, LOCAL_FOLDER, localFolder, writingIn } from "../../project/memory-folder.js";
import { randomWord, shortHash } from "../../store/ids.js";
import { DOCUMENT_FILE, pathIn, TYPED_DOCUMENT_FILE } from "./layout.js";

interface Contents {
  /** Undefined if it cannot be read; `problem` then says why. */
  bytes: Buffer | undefined;
  problem?: string;
  signature: number;
  modifiedAt: number;
  mode: number;
}

export interface FileOnDisk extends Contents {
  digest: string;
}

const IF_THERE = { throwIfNoEntry: false } as const;

function mixed(hash: number, part: number): number {
  return Math.imul(hash ^ part ^ (hash >>> 15), 0x9e3779b1);
}

function signatureOf({ ino, size, mtimeMs, ctimeMs }: Stats): number {
  return mixed(mixed(mixed(mixed(0, ino), size), mtimeMs * 1000), ctimeMs * 1000) >>> 0;
}

/** The memory folder's Markdown files. Links are never followed: the folder may have come with a clone. */
export class Disk {
  readonly isDocument: (fileName: string) => boolean;
  #ignoresCase: boolean | undefined;

  constructor(
    readonly root: string,
    workspace: string,
  ) {
    const pattern = isWithin(realpathSync.native(root), workspace) ? TYPED_DOCUMENT_FILE : DOCUMENT_FILE;
    this.isDocument = (fileName) => pattern.test(fileName);
  }

  hasFolder(folder: string): boolean {
    return folder === "." || lstatSync(join(this.root, folder), IF_THERE)?.isDirectory() === true;
  }

  /** The paths of the documents' files. */
  list(folders: readonly string[]): string[] {
    return folders
      .filter((folder) => this.hasFolder(folder))
      .reduce<string[]>((paths, folder) => {
        const names = readdirSync(join(this.root, folder)).filter(this.isDocument);
        return paths.concat(folder === "." ? names : names.map((name) => pathIn(folder, name)));
      }, []);
  }

  signature(path: string): number | undefined {
    const found = this.#find(path);
    return found && signatureOf(found);
  }

  /** Zero for a file that has gone. It does not call `signature`, as V8 would compile `lstatSync` again into each caller. */
  signatures(paths: readonly string[]): number[] {
    const start = `${this.root}/`;
    return paths.map((path) => {
      const found = lstatSync(start + path, IF_THERE);
      return found === undefined ? 0 : signatureOf(found);
    });
  }

  read(path: string): FileOnDisk | undefined {
    const file = this.contents(path);
    return file && { ...file, digest: file.bytes ? shortHash(file.bytes) : String(file.signature) };
  }

  /** The same without a digest, which takes longer than the read. */
  contents(path: string): Contents | undefined {
    const found = this.#find(path);
    if (found === undefined) return undefined;
    // The signature is from before the read, so a write in between shows as a change next time.
    const facts = { signature: signatureOf(found), modifiedAt: found.mtimeMs, mode: found.mode & 0o777 };
    const unread = (problem: string): Contents => ({ ...facts, bytes: undefined, problem });
    if (!found.isFile()) return unread("It is not a plain file. Put a copy in its place.");
    if (found.size > MAX_TEXT_BYTES + 2 ** 16) return unread("It is over the limit of 8 MiB. Split it.");
    try {
      return { ...facts, bytes: readFileSync(join(this.root, path)) };
    } catch (error) {
      return systemCode(error) === "ENOENT"
        ? undefined
        : unread(`${(error as Error).message}. Make it readable.`);
    }
  }

  /** Returns false, having written nothing, if there is a file already. */
  create(path: string, text: string): boolean {
    const target = join(this.root, path);
    return this.#withDraft(text, 0o600, (draft) => {
      mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
      return this.hasFolder(dirname(path)) && placeIfFree(draft, target);
    });
  }

  /**
   * Replaces or, without `text`, removes a file, unless it has changed since `seen` was read.
   *
   * Renaming over it would destroy a save made in that instant, and Node cannot swap two files. So it is moved
   * aside, to a spare name where any such save can still be found, and for that instant the path is empty.
   * `isPlaced` is false if someone else filled it first.
   */
  replace(
    path: string,
    seen: FileOnDisk,
    text: string | undefined,
  ): { spare: string; isPlaced: boolean } | undefined {
    const target = join(this.root, path);
    return this.#withDraft(text ?? "", seen.mode, (draft) => {
      const spare = `${draft}.old`;
      if (this.signature(path) !== seen.signature || !tryRename(target, spare)) return undefined;
      const isPlaced = text === undefined || placeIfFree(draft, target);
      return { spare: relative(this.root, spare), isPlaced };
    });
  }

  /** The same in one step, for a file with text that the store lacks, which a kill must never leave missing. */
  overwrite(path: string, seen: Contents, text: string): void {
    const target = join(this.root, path);
    this.#withDraft(text, seen.mode, (draft) => {
      if (this.signature(path) === seen.signature) renameSync(draft, target);
    });
  }

  remove(path: string): void {
    rmSync(join(this.root, path), { force: true });
  }

  /** Deletes every draft and spare. */
  clearDrafts(): void {
    rmSync(join(localFolder(this.root), "drafts"), { recursive: true, force: true });
  }

  /** Only under this very spelling, or on macOS and Windows two documents could share one file. */
  #find(path: string): Stats | undefined {
    const file = `${this.root}/${path}`;
    const found = lstatSync(file, IF_THERE);
    this.#ignoresCase ??= existsSync(join(this.root, LOCAL_FOLDER.toUpperCase()));
    if (!this.#ignoresCase || !found?.isFile()) return found;
    try {
      return basename(realpathSync.native(file)) === basename(path) ? found : undefined;
    } catch {
      // Reading it will tell whether it has gone or is closed to us.
      return found;
    }
  }

  #withDraft<Result>(text: string, mode: number, use: (draft: string) => Result): Result {
    return writingIn(this.root, () => {
      const draft = join(localFolder(this.root), "drafts", randomWord(12));
      mkdirSync(dirname(draft), { recursive: true, mode: 0o700 });
      try {
        writeFileSync(draft, text, { mode });
        return use(draft);
      } finally {
        rmSync(draft, { force: true });
      }
    });
  }
}

/** Unlike a rename, a link never overwrites a file that has just appeared. */
function placeIfFree(draft: string, target: string): boolean {
  try {
    linkSync(draft, target);
  } catch {
    if (lstatSync(target, IF_THERE) !== undefined) return false;
    // Not every file system has hard links.
    renameSync(draft, target);
  }
  return true;
}

/** False if the file has gone. */
function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (systemCode(error) === "ENOENT") return false;
    throw error;
  }
}
