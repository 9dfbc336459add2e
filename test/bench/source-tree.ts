import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prose } from "./entries.js";
import { seededRandom } from "./shapes.js";

const FILES_PER_FOLDER = 8;
const MEDIAN_FILE_BYTES = 2_000;
const NAMES_PER_FILE = 40;

/** Each `_` is a name. */
const LINES = [
  'import { _, _ } from "../_/_.js";',
  "export function _(_: _, _: string): _ {",
  "  const _ = await _._(_, { _: true });",
  "  if (_ === undefined || _.length > _) return _;",
  "  for (const _ of _._) _.push(_(_));",
  "    throw new Error(`Cannot _ the _ of _.`);",
  "  // The _ must _ before a _ can _ its _.",
  "  return { ..._, _: this._ };",
  "}\n",
].map((line) => line.split("_"));

/** A made-up project, the same for the same size: uneven folders, mostly small files, and ignored build output. */
export class SourceTree {
  readonly #files: string[] = [];
  readonly #random: () => number;
  readonly #vocabulary: string[];
  bytes = 0;

  constructor(folder: string, fileCount: number) {
    this.#random = seededRandom(fileCount);
    this.#vocabulary = prose(this.#random, 50_000).split(/\W+/);

    const folders = [folder];
    while (folders.length < fileCount / FILES_PER_FOLDER) {
      const child = join(this.#pickEarly(folders), `${this.#pick(this.#vocabulary)}-${folders.length}`);
      mkdirSync(child);
      folders.push(child);
    }
    for (let index = 1; index < fileCount; index++) {
      const parent = folders[index] ?? this.#pickEarly(folders);
      this.#add(parent, index);
    }
    writeFileSync(join(folder, ".gitignore"), "dist/\n*.log\n");
    for (const parent of folders.filter((_, index) => index % 100 === 0)) {
      mkdirSync(join(parent, "dist"));
      writeFileSync(join(parent, "dist", "bundle.js"), this.#code(MEDIAN_FILE_BYTES));
    }
  }

  /** Changes `count` files, of which one is new. Returns what they held before; undefined for the new one. */
  edit(count: number): Map<string, string | undefined> {
    const before = new Map<string, string | undefined>();
    while (before.size < count - 1) {
      const file = this.#pick(this.#files);
      if (before.has(file)) continue;
      before.set(file, readFileSync(file, "utf8"));
      appendFileSync(file, this.#code(200));
    }
    const added = join(this.#pick(this.#files), "..", `new-${this.#random()}.ts`);
    writeFileSync(added, this.#code(MEDIAN_FILE_BYTES));
    return before.set(added, undefined);
  }

  /** Sizes are log-normal, as in real projects. */
  #add(parent: string, index: number): void {
    const normal = Math.sqrt(-2 * Math.log(this.#random())) * Math.cos(2 * Math.PI * this.#random());
    const content = this.#code(MEDIAN_FILE_BYTES * Math.exp(1.2 * normal));
    const file = join(parent, `${this.#pick(this.#vocabulary)}-${index}.ts`);
    writeFileSync(file, content);
    this.#files.push(file);
    this.bytes += content.length;
  }

  #code(bytes: number): string {
    const names = Array.from({ length: NAMES_PER_FILE }, () => this.#pick(this.#vocabulary));
    let code = "";
    while (code.length < bytes)
      code += `${this.#pick(LINES).reduce((line, piece) => line + this.#pickEarly(names) + piece)}\n`;
    return code;
  }

  #pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#random() * items.length)] as Item;
  }

  /** Favours the first items. */
  #pickEarly<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#random() ** 2 * items.length)] as Item;
  }
}
