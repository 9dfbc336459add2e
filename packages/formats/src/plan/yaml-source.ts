import {
  type Alias,
  type ErrorCode,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  visit,
  type YAMLMap,
} from "yaml";
import { FormatError, quote } from "../format-error.js";
import { parseYaml } from "../yaml.js";

/** A key of a map, with the node that gives its line, and its value. */
export interface Entry {
  name: string;
  key: Node;
  value: Node | undefined;
}

/** Aliases may repeat this many characters, and `ALIAS_GROWTH` times the file's own length. */
const ALIAS_ALLOWANCE = 1_000_000;
const ALIAS_GROWTH = 10;

const QUOTE_HINT = 'Put text in quotes if it holds ": " or starts with a symbol such as *, !, @, [ or {.';

const PROBLEMS: Partial<Record<ErrorCode, [message: string, hint: string]>> = {
  TAB_AS_INDENT: ["The line is indented with a tab.", "Indent with spaces."],
  MULTIPLE_DOCS: [
    "The file holds several YAML documents.",
    'Remove the "---" line and keep one list of tasks.',
  ],
};

/** What copying from a page or a chat leaves on a line, which the parser's own message would not name. */
function pastingProblem(line: string): [message: string, hint: string] | undefined {
  if (line.startsWith("```")) return ["The line is a Markdown code fence.", "Remove the fence lines."];
  if (line.includes("\u00a0")) return ["The line holds a no-break space.", "Replace it with a plain space."];
  return undefined;
}

/** A YAML document whose scalars are all text, as typed, and whose errors carry their line. */
export class YamlSource {
  readonly root: Node | undefined;
  readonly #file: string;
  readonly #lines = new LineCounter();
  readonly #targets = new Map<Alias, Node | undefined>();
  #aliasBudget: number;

  constructor(text: string, file: string) {
    this.#file = file;
    this.#aliasBudget = ALIAS_ALLOWANCE + ALIAS_GROWTH * text.length;
    const document = parseYaml(
      text.replace(/\r\n?/g, "\n"),
      { file },
      {
        lineCounter: this.#lines,
        // The library's check is quadratic; callers find repeated keys themselves.
        uniqueKeys: false,
      },
    );
    // An unknown tag is only a warning, but it would drop the first word of "!important fix".
    const problem = document.errors[0] ?? document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
    if (problem) {
      const { line } = this.#lines.linePos(problem.pos[0]);
      const lineText = text.split(/\r\n?|\n/, line).at(-1) ?? "";
      const [message, hint] = pastingProblem(lineText) ??
        PROBLEMS[problem.code] ?? [
          `Invalid YAML: ${problem.message}.`,
          `Check the indentation. ${QUOTE_HINT}`,
        ];
      throw new FormatError({ file, line }, message, hint);
    }

    // One pass for all aliases: the library searches the document again for each.
    const anchors = new Map<string, Node>();
    visit(document, {
      Node: (_, node) => {
        if (isAlias(node)) this.#targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
    this.root = this.resolve(document.contents);
  }

  line(node: Node): number {
    return this.#lines.linePos(node.range?.[0] ?? 0).line;
  }

  error(node: Node, message: string, hint: string): FormatError {
    return new FormatError({ file: this.#file, line: this.line(node) }, message, hint);
  }

  /** The node itself or what its alias stands for; nothing where no value was written. */
  resolve(item: unknown): Node | undefined {
    const node = isAlias(item) ? this.#follow(item) : item;
    if (isScalar(node)) return node.type === "PLAIN" && !node.source ? undefined : node;
    return isMap(node) || isSeq(node) ? node : undefined;
  }

  entries(map: YAMLMap): Entry[] {
    return map.items.map((pair) => {
      const key = this.resolve(pair.key);
      if (!isScalar(key)) throw this.error(key ?? map, "A key must be text.", QUOTE_HINT);
      return { name: this.text(key, "A key").trim(), key, value: this.resolve(pair.value) };
    });
  }

  text(node: Node, what: string): string {
    if (isScalar(node)) return node.source ?? "";
    throw this.error(node, `${what} must be text, not a ${isSeq(node) ? "list" : "map"}.`, QUOTE_HINT);
  }

  #follow(alias: Alias): Node {
    const target = this.#targets.get(alias);
    if (!target) throw this.error(alias, `The alias ${quote(`*${alias.source}`)} has no anchor.`, QUOTE_HINT);
    const [start = 0, end = 0] = target.range ?? [];
    this.#aliasBudget -= end - start;
    if (this.#aliasBudget >= 0) return target;
    throw this.error(
      alias,
      "Aliases expand to far more than the file itself.",
      "Repeat less, such as by giving shared dependencies to a parent task.",
    );
  }
}
