import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { localFolder } from "../project/memory-folder.js";
import { birthOf, endProcessTree, pidScope } from "./process-tree.js";

/** A slot is always written whole, over the one before, which takes one system call. */
const SLOT_BYTES = 1024;

interface Slot {
  pid: number;
  birth: string | undefined;
  attempt: string;
}

/** What a run keeps on its machine, so that the next one can clear up if it is killed. */
export class RunFolder {
  readonly path: string;
  /** Held for as long as the run lives. */
  readonly lockFile: string;
  readonly #slots = new Map<number, number>();

  constructor(
    memoryFolder: string,
    readonly id: string,
  ) {
    this.path = join(runsFolder(memoryFolder), id);
    this.lockFile = `${this.path}.lock`;
  }

  static all(memoryFolder: string): RunFolder[] {
    const folders = readdirSync(runsFolder(memoryFolder), { withFileTypes: true }).filter((entry) =>
      entry.isDirectory(),
    );
    return folders.map(({ name }) => new RunFolder(memoryFolder, name));
  }

  create(): void {
    mkdirSync(this.path, { mode: 0o700 });
    this.write("scope", pidScope());
  }

  write(name: string, value: unknown): void {
    writeFileSync(join(this.path, `${name}.json`), JSON.stringify(value));
  }

  read<Value>(name: string): Value | undefined {
    const file = join(this.path, `${name}.json`);
    const text = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
    return text === "" ? undefined : JSON.parse(text);
  }

  /** Notes the process that a worker has just started, or that it has none. */
  noteChild(worker: number, child: Omit<Slot, "birth"> | undefined): void {
    const descriptor = this.#slots.get(worker) ?? openSync(join(this.path, `worker-${worker}.json`), "w");
    this.#slots.set(worker, descriptor);
    const slot = child === undefined ? "" : JSON.stringify({ ...child, birth: birthOf(child.pid) });
    writeSync(descriptor, slot.padEnd(SLOT_BYTES), 0);
  }

  /** Ends this run's children that still live: all, or those of the given attempts. */
  async endChildren(attempts?: readonly string[]): Promise<void> {
    if (this.read("scope") !== pidScope()) return;
    const names = readdirSync(this.path).flatMap((file) => /^worker-\d+/.exec(file)?.[0] ?? []);
    const slots = names.flatMap((name) => this.read<Slot>(name) ?? []);
    // With the leader gone, its pid stays taken for as long as any process that it started lives.
    const ours = slots.filter(({ pid, birth }) => birth !== undefined && (birthOf(pid) ?? birth) === birth);
    await Promise.all(
      ours.filter(({ attempt }) => attempts?.includes(attempt) ?? true).map(({ pid }) => endProcessTree(pid)),
    );
  }

  remove(): void {
    for (const descriptor of this.#slots.values()) closeSync(descriptor);
    this.#slots.clear();
    rmSync(this.path, { recursive: true, force: true });
  }
}

function runsFolder(memoryFolder: string): string {
  const folder = join(localFolder(memoryFolder), "runs");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}
