import { type ArrayNode, type ObjectNode, parse, type Token, type ValueNode } from "@humanwhocodes/momoa";
import { lineEndingOf, type Range, splice, withoutMark } from "./splice.js";
import { UneditableError } from "./types.js";

export type Container = ObjectNode | ArrayNode;
/** An object's member or a list's item. */
export type Entry = ObjectNode["members"][number] | ArrayNode["elements"][number];

export function rangeOf({ loc }: Pick<Token, "loc">): Range {
  return [loc.start.offset, loc.end.offset];
}

export function entriesOf(container: Container): Entry[] {
  return container.type === "Object" ? container.members : container.elements;
}

export function memberOf(node: ValueNode | undefined, key: string | undefined): Entry | undefined {
  if (node?.type !== "Object") return undefined;
  return node.members.findLast(({ name }) => (name.type === "String" ? name.value : name.name) === key);
}

/** JSON with comments, changed by splices so that every other byte stays. */
export class JsonSource {
  readonly root: ValueNode;
  readonly #tokens: Token[];

  constructor(
    readonly text: string,
    json5 = false,
  ) {
    try {
      const mode = json5 ? "json5" : "jsonc";
      const document = parse(withoutMark(text), { mode, tokens: true, allowTrailingCommas: true });
      this.root = document.body;
      this.#tokens = document.tokens ?? [];
    } catch (error) {
      throw new UneditableError(`it is not valid JSON: ${(error as Error).message}`);
    }
  }

  at(path: readonly string[]): ValueNode | undefined {
    return path.reduce<ValueNode | undefined>((node, key) => memberOf(node, key)?.value, this.root);
  }

  sourceOf(node: ValueNode): string {
    return this.text.slice(...rangeOf(node));
  }

  replace(node: ValueNode, value: unknown): string {
    const [start] = rangeOf(node);
    return splice(this.text, rangeOf(node), this.#print(value, this.#indentAt(start)));
  }

  /** Adds a last entry, which has a `key` in an object. */
  append(container: Container, key: string | undefined, value: unknown): string {
    const [open, end] = rangeOf(container);
    const ending = lineEndingOf(this.text);
    const indent = this.#indentAt(open) + this.#step;
    const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
    const entry = ending + indent + name + this.#print(value, indent);
    const at = this.text.slice(0, end - 1).trimEnd().length;
    const last = entriesOf(container).at(-1);
    if (last === undefined) {
      const closing = this.text.slice(at, end).includes("\n") ? "" : ending + this.#indentAt(open);
      return splice(this.text, [at, at], entry + closing);
    }
    if (this.#commaAfter(last)) return splice(this.text, [at, at], `${entry},`);
    const [, lastEnd] = rangeOf(last);
    return splice(splice(this.text, [at, at], entry), [lastEnd, lastEnd], ",");
  }

  remove(container: Container, entry: Entry): string {
    const [start, end] = rangeOf(entry);
    const entries = entriesOf(container);
    const previous = entries[entries.indexOf(entry) - 1];
    const ownComma = this.#commaAfter(entry);
    const text = ownComma ? splice(this.text, rangeOf(ownComma)) : this.text;
    // The line break that ends a comment must stay, unless another follows.
    const followsComment =
      this.#tokens.findLast((token) => rangeOf(token)[1] <= start)?.type === "LineComment";
    const keepsBreak = followsComment && !/^[ \t]*\r?\n/.test(text.slice(end));
    const without = splice(text, [keepsBreak ? start : text.slice(0, start).trimEnd().length, end]);
    const spareComma = !ownComma && previous && this.#commaAfter(previous);
    return spareComma ? splice(without, rangeOf(spareComma)) : without;
  }

  get #step(): string {
    return /^[ \t]+(?=["'\w])/m.exec(this.text)?.[0] ?? "  ";
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  }

  #print(value: unknown, indent: string): string {
    return JSON.stringify(value, null, this.#step).replaceAll("\n", lineEndingOf(this.text) + indent);
  }

  #commaAfter(entry: Entry): Token | undefined {
    const [, end] = rangeOf(entry);
    const next = this.#tokens.find((token) => rangeOf(token)[0] >= end && !token.type.endsWith("Comment"));
    return next?.type === "Comma" ? next : undefined;
  }
}
