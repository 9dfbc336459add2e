import { readFileSync } from "node:fs";
import { isMap, isScalar, LineCounter } from "yaml";
import { FormatError } from "./format-error.js";
import { decodeText } from "./text.js";
import { parseYaml } from "./yaml.js";

export interface ConfigEntry {
  /** In lower case, with dashes between words. */
  key: string;
  value: string;
  line: number;
}

/** Reads a flat file of `key: value` lines. */
export function readConfigFile(file: string): ConfigEntry[] {
  const lineCounter = new LineCounter();
  const { contents, errors } = parseYaml(decodeText(readFileSync(file), { file }), { file }, { lineCounter });
  const refuse = (offset: number, message: string): never => {
    throw new FormatError(
      { file, line: lineCounter.linePos(offset).line },
      message,
      "Write one setting a line, as key: value.",
    );
  };
  if (errors[0] !== undefined) refuse(errors[0].pos[0], `It is not YAML: ${errors[0].message}.`);
  if (contents === null || (isScalar(contents) && contents.value === "")) return [];
  if (!isMap(contents)) return refuse(contents.range[0], "It holds no settings.");
  return contents.items.map(({ key, value }) => ({
    key: String(key)
      .trim()
      .replace(/(?<=[a-z])(?=[A-Z])|[_ ]+/g, "-")
      .toLowerCase(),
    value:
      value === null
        ? ""
        : isScalar(value)
          ? String(value.value).trim()
          : refuse(value.range[0], `${key} takes one value.`),
    line: lineCounter.linePos(key.range[0]).line,
  }));
}
