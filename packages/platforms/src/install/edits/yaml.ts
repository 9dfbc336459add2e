import { type Document, isNode, isSeq, parseDocument } from "yaml";
import { listEditor } from "./list.js";
import { gapAfter, lineEndingOf } from "./splice.js";
import { UneditableError } from "./types.js";

function orRefusal<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new UneditableError(`it is not valid YAML: ${(error as Error).message.replace(/:?\n[\s\S]*/, "")}`);
  }
}

function parse(text: string): Document {
  return orRefusal(() => {
    const document = parseDocument(text, { logLevel: "error" });
    if (document.errors[0]) throw document.errors[0];
    return document;
  });
}

export const yamlListEditor = listEditor({
  read(text) {
    const document = parse(text);
    // Parsing leaves aliases unchecked: one may name nothing, or a value that contains it.
    return orRefusal(() => JSON.parse(JSON.stringify(document.toJS() ?? {})));
  },

  insertion(text, { key, item }) {
    const ending = lineEndingOf(text);
    const quoted = JSON.stringify(item);
    const node = parse(text).get(key, true);
    if (!isNode(node) || !node.range)
      return [[text.length, text.length], `${gapAfter(text)}${key}: [${quoted}]${ending}`];
    const [start, end] = node.range;
    if (start === end) return [[start, end], ` [${quoted}] `];
    if (!isSeq(node)) return [[start, end], `[${JSON.stringify(node.toJSON())}, ${quoted}]`];
    if (node.flow) return [[start + 1, start + 1], quoted + (node.items.length > 0 ? ", " : "")];
    const indent = text.slice(text.lastIndexOf("\n", start) + 1, start);
    return [[start, start], `- ${quoted}${ending}${indent}`];
  },
});
