import { type Document, isNode, isSeq, parseDocument } from "yaml";
import { listEditor } from "./list.js";
import { gapAfter, lineEndingOf } from "./splice.js";
import { UneditableError } from "./types.js";

function invalid({ message }: Error): UneditableError {
  return new UneditableError(`it is not valid YAML: ${message.replace(/:?\n[\s\S]*/, "")}`);
}

function parse(text: string): Document {
  const document = parseDocument(text, { logLevel: "error" });
  const [error] = document.errors;
  if (error) throw invalid(error);
  return document;
}

export const yamlListEditor = listEditor({
  read(text) {
    const document = parse(text);
    try {
      // Parsing leaves aliases unchecked: one may name nothing, or a value that contains it.
      return JSON.parse(JSON.stringify(document.toJS())) ?? {};
    } catch (error) {
      throw invalid(error as Error);
    }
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
