import { YardmasterError } from "../../errors.js";
import type { BytePath } from "./byte-path.js";
import type { ObjectStore } from "./object-store.js";

/** Sets a path in the tree or, without content, deletes it. */
export type TreeEdit =
  { path: BytePath; gitMode: string; content: Buffer } | { path: BytePath; content?: never };

const BRANCH = "refs/heads/unused";
/** Git tries each file as a delta of the one before, which here is an unrelated file: slower, and larger too. */
const NO_DELTAS = "--depth=0";
/** Level 4 takes a quarter less time than the default, for 4% more disk. */
const SETTINGS = ["-c", "fastimport.unpackLimit=0", "-c", "pack.compression=4"];
const WRITE_SIZE = 256 * 1024;

/**
 * Stores `base` with the edits applied, as one synced pack, and returns the tree's id. The bytes
 * reach git on standard input, where no filter or line-ending rule applies.
 */
export async function writeTree(
  store: ObjectStore,
  base: string | undefined,
  edits: Iterable<TreeEdit>,
): Promise<string> {
  const output = await store.git(
    [...SETTINGS, "fast-import", "--quiet", "--done", NO_DELTAS, "--big-file-threshold=1m"],
    inLargeWrites(commands(base, edits)),
  );
  const tree = output.toString().match(/^040000 tree (\w+)/)?.[1];
  if (tree) return tree;
  throw new YardmasterError("GIT_FAILED", "git stored no tree.", "Check that git is version 2.32 or later.");
}

function* commands(base: string | undefined, edits: Iterable<TreeEdit>): Generator<Buffer | string> {
  // Git builds trees only inside a commit. This one is never referred to.
  yield `commit ${BRANCH}\ncommitter Yardmaster <> 0 +0000\ndata 0\n`;
  if (base) yield `M 040000 ${base} ""\n`;
  for (const edit of edits) {
    if (edit.content) {
      yield `M ${edit.gitMode} inline ${quote(edit.path)}\ndata ${edit.content.length}\n`;
      yield edit.content;
      yield "\n";
    } else yield `D ${quote(edit.path)}\n`;
  }
  // Emptying the branch again keeps git from writing a ref.
  yield `ls ""\n\nreset ${BRANCH}\n\ndone\n`;
}

function quote(path: BytePath): string {
  return `"${path.replace(/[^ -~]|["\\]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}

function* inLargeWrites(pieces: Iterable<Buffer | string>): Generator<Buffer> {
  let pending: Buffer[] = [];
  let size = 0;
  for (const piece of pieces) {
    const bytes = typeof piece === "string" ? Buffer.from(piece) : piece;
    if (size + bytes.length <= WRITE_SIZE) {
      pending.push(bytes);
      size += bytes.length;
    } else {
      yield Buffer.concat(pending);
      yield bytes;
      [pending, size] = [[], 0];
    }
  }
  yield Buffer.concat(pending);
}
