import { basename, join } from "node:path";
import { ydCommand } from "./commands.js";
import type { Edit } from "./edits/types.js";
import { hookEdits, hooksOpening } from "./hook-edits.js";
import { fileFor } from "./places.js";
import { INSTRUCTIONS, SKILL, SKILL_FRONT_MATTER } from "./texts.js";
import type { Machine, McpShape, Paths, Piece, Purpose, Scope, Target, Wiring } from "./types.js";

const NAME = "yardmaster";
const MARKERS = { begin: "<!-- yardmaster:instructions -->", end: "<!-- /yardmaster:instructions -->" };

/** Everything that a platform needs in one scope. */
export function piecesFor(target: Target, wiring: Wiring, machine: Machine): Piece[] {
  const { id, instructions, readList, skills, mcp = [], hooks, sandbox } = target;
  const { scope, memoryFolder } = wiring;
  const pieces: Piece[] = [];
  const at = (paths: Paths | undefined): string | undefined => fileFor(paths, scope, machine);
  const add = (file: string | undefined, purpose: Purpose, edit: Edit, opening?: string): void => {
    if (file !== undefined)
      pieces.push({ file, purpose, edit, opening: opening ?? (edit.kind === "json" ? "{}\n" : "") });
  };

  const rules = at(instructions);
  add(rules, "instructions", block(INSTRUCTIONS), frontMatter(instructions?.frontMatter));
  if (rules !== undefined) {
    const item = scope === "project" ? basename(rules) : rules;
    add(at(readList), "instructions", { kind: "yaml-list", key: "read", item });
  }
  const skillFolder = at(skills);
  add(
    skillFolder && join(skillFolder, NAME, "SKILL.md"),
    "skill",
    block(SKILL),
    frontMatter(SKILL_FRONT_MATTER),
  );
  for (const entry of mcp)
    add(
      at(entry),
      "MCP server",
      serverEdit(entry.shape ?? "standard", ydCommand(wiring, "mcp", "--platform", id)),
    );
  if (hooks !== undefined)
    for (const edit of hookEdits(hooks.dialect, wiring, machine.os))
      add(at(hooks), "hooks", edit, hooksOpening(hooks.dialect));
  const sandboxFile = at(sandbox);
  if (sandbox && sandboxFile && memoryFolder)
    add(sandboxFile, "sandbox", allowance(sandboxFile, sandbox.list, memoryFolder));
  return pieces;
}

/** What the user should know or do, beyond the files. */
export function adviceFor(target: Target, { scope, memoryFolder }: Wiring): string[] {
  const other: Scope = scope === "project" ? "global" : "project";
  const parts = {
    instructions: [target.instructions],
    skill: [target.skills],
    "MCP server": target.mcp ?? [],
  };
  const elsewhere = Object.entries(parts)
    .filter(([, all]) => all.some((paths) => paths?.[other]) && !all.some((paths) => paths?.[scope]))
    .map(([name]) => name);
  const command = `yd install ${target.id}${other === "global" ? " --global" : ""}`;
  return [
    elsewhere.length > 0 && `Only \`${command}\` can set up its ${elsewhere.join(", ")}.`,
    memoryFolder && target.sandbox && `Its sandbox is allowed to write to ${memoryFolder}.`,
    memoryFolder && target.sandboxAdvice,
    target.advice,
  ].filter((line) => typeof line === "string");
}

function block(text: string): Edit {
  return { kind: "block", markers: MARKERS, lines: text.split("\n") };
}

function frontMatter(fields: string | undefined): string {
  return fields === undefined ? "" : `---\n${fields}\n---\n`;
}

function serverEdit(shape: McpShape, words: string[]): Edit {
  const [command = "", ...args] = words;
  const under = (key: string, value: object): Edit => ({ kind: "json", path: [key, NAME], value });
  switch (shape) {
    case "standard":
      return under("mcpServers", { command, args });
    case "vscode":
      return under("servers", { type: "stdio", command, args });
    case "copilot":
      return under("mcpServers", { type: "stdio", command, args, tools: ["*"] });
    case "amp":
      return under("amp.mcpServers", { command, args });
    case "opencode":
      return under("mcp", { type: "local", command: words, enabled: true });
    case "openclaw":
      return { kind: "json", path: ["mcp", "servers", NAME], value: { command, args }, json5: true };
    case "codex":
      return { kind: "toml-table", path: ["mcp_servers", NAME], values: { command, args } };
  }
}

function allowance(file: string, list: string[], folder: string): Edit {
  if (!file.endsWith(".toml"))
    return { kind: "json", path: list, value: folder, mark: JSON.stringify(folder) };
  const [table, key = ""] = list;
  return { kind: "toml-list", table, key, item: folder };
}
