import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { YardmasterError } from "../../errors.js";
import { type GitOptions, runGit, streamGit } from "../../git/run-git.js";
import { LOCAL_FOLDER } from "../../project/memory-folder.js";
import type { Environment } from "../../project/types.js";

export const STORE_FOLDER = `${LOCAL_FOLDER}/snapshots.git`;

/** Git's checks on names guard its own checkouts, which never happen here. */
const STORE_ARGUMENTS = ["--bare", "-c", "core.protectNTFS=false", "-c", "core.protectHFS=false"];
const NEWLINE = 0x0a;

/**
 * The private git repository. Git writes only packs here, never a ref or an index, so there is no lock
 * to go stale, and a git process that outlives a killed command can do no more than add a pack.
 */
export class ObjectStore {
  readonly folder: string;
  readonly packFolder: string;
  readonly cacheFolder: string;
  readonly #env: Environment;

  constructor(memoryFolder: string, env: Environment) {
    this.folder = join(memoryFolder, STORE_FOLDER);
    this.packFolder = join(this.folder, "objects", "pack");
    this.cacheFolder = join(this.folder, "stat-caches");
    this.#env = env;
  }

  /** Lays out a bare repository; unlike `git init`, this can be cut off and repeated. Says whether it was new. */
  create(): boolean {
    for (const folder of [this.packFolder, this.cacheFolder, join(this.folder, "refs")]) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    }
    const head = join(this.folder, "HEAD");
    if (existsSync(head)) return false;
    // Saved files stay on this machine even where the memory folder is committed.
    writeFileSync(join(this.folder, ".gitignore"), "*\n");
    writeFileSync(`${head}.tmp`, "ref: refs/heads/unused\n", { flush: true });
    renameSync(`${head}.tmp`, head);
    return true;
  }

  async git(args: readonly string[], input?: Iterable<Buffer | string>): Promise<Buffer> {
    return (await runGit([...STORE_ARGUMENTS, ...args], this.#options(input))).stdout;
  }

  /** Hands over the named blobs in order, holding one at a time. */
  async readBlobs(names: readonly string[], onBlob: (content: Buffer, index: number) => void): Promise<void> {
    if (names.length === 0) return;
    let index = 0;
    let header = "";
    let body: Buffer | undefined;
    let filled = 0;

    // Each answer is "<id> blob <size>\n<content>\n".
    const consume = (chunk: Buffer): void => {
      for (let at = 0; at < chunk.length; ) {
        if (body) {
          const copied = chunk.copy(body, filled, at);
          at += copied;
          filled += copied;
          if (filled < body.length) return;
          onBlob(body.subarray(0, -1), index++);
          [header, body, filled] = ["", undefined, 0];
        } else {
          const end = chunk.indexOf(NEWLINE, at);
          header += chunk.toString("latin1", at, end < 0 ? undefined : end);
          if (end < 0) return;
          at = end + 1;
          body = Buffer.allocUnsafe(this.#blobSize(header) + 1);
        }
      }
    };
    const request = [`${names.join("\n")}\n`];
    await streamGit([...STORE_ARGUMENTS, "cat-file", "--batch", "--buffer"], this.#options(request), consume);
  }

  #blobSize(header: string): number {
    const [name, type, size] = header.split(" ");
    if (type === "blob") return Number(size);
    throw new YardmasterError(
      "STORE_DAMAGED",
      `The checkpoint's files are missing from ${this.folder} (object ${name}).`,
      "Choose another checkpoint. A checkpoint's files exist only on the machine that saved it.",
    );
  }

  #options(input: Iterable<Buffer | string> | undefined): GitOptions {
    return { cwd: this.folder, env: this.#env, input };
  }
}
