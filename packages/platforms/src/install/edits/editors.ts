import { blockEditor } from "./block.js";
import { jsonEditor } from "./json.js";
import { tomlListEditor, tomlTableEditor } from "./toml.js";
import type { Edit, Editor } from "./types.js";
import { yamlListEditor } from "./yaml.js";

const EDITORS: Record<Edit["kind"], Editor<Edit>> = {
  block: blockEditor,
  json: jsonEditor,
  "toml-table": tomlTableEditor,
  "toml-list": tomlListEditor,
  "yaml-list": yamlListEditor,
};

export function editorOf({ kind }: Edit): Editor<Edit> {
  return EDITORS[kind];
}
