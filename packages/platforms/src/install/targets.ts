import type { Target } from "./types.js";

const AGENTS = "AGENTS.md";
const SHARED_SKILLS = { project: ".agents/skills", global: "~/.agents/skills" };
const MOVE_MEMORY = "`agent-context init --local` moves the memory into the project, where it may write.";

/** The same path in the project and in the home folder. */
function both(path: string): { project: string; global: string } {
  return { project: path, global: `~/${path}` };
}

/** `~apps` is the system's folder for applications' settings. */
export const TARGETS: readonly Target[] = [
  {
    id: "claude-code",
    signs: ["~/.claude", "~/.claude.json", "CLAUDE.md"],
    program: "claude",
    // A new CLAUDE.md would hide the project's AGENTS.md.
    instructions: { project: ["CLAUDE.md", ".claude/rules/yardmaster.md"], global: "~/.claude/CLAUDE.md" },
    skills: both(".claude/skills"),
    mcp: [{ project: ".mcp.json", global: "~/.claude.json" }],
    hooks: { ...both(".claude/settings.json"), dialect: "claude-code" },
    sandbox: { ...both(".claude/settings.json"), list: ["sandbox", "filesystem", "allowWrite"] },
    sandboxAdvice: `Its optional sandbox keeps most of ~/.claude read-only even so. If it refuses, ${MOVE_MEMORY}`,
    advice: "Trust the folder and approve the yardmaster server when it asks.",
  },
  {
    id: "claude-desktop",
    signs: ["~apps/Claude"],
    mcp: [{ global: "~apps/Claude/claude_desktop_config.json" }],
    advice: "It has no project folder, so install with --project NAME to choose the memory. Then restart it.",
  },
  {
    id: "codex",
    signs: ["~/.codex", ".codex"],
    program: "codex",
    instructions: {
      project: ["AGENTS.override.md", AGENTS],
      global: ["~/.codex/AGENTS.override.md", "~/.codex/AGENTS.md"],
    },
    skills: SHARED_SKILLS,
    mcp: [{ ...both(".codex/config.toml"), shape: "codex" }],
    hooks: { ...both(".codex/hooks.json"), dialect: "codex" },
    sandbox: { ...both(".codex/config.toml"), list: ["sandbox_workspace_write", "writable_roots"] },
    sandboxAdvice:
      "A project's writable_roots replaces your own list, so repeat there any folders that you need.",
    advice: "Trust the project, then trust the new hooks in /hooks: it skips them until then.",
  },
  {
    id: "gemini-cli",
    signs: ["~/.gemini/settings.json", ".gemini/settings.json"],
    program: "gemini",
    instructions: { project: "GEMINI.md", global: "~/.gemini/GEMINI.md" },
    skills: SHARED_SKILLS,
    mcp: [both(".gemini/settings.json")],
    hooks: { ...both(".gemini/settings.json"), dialect: "gemini-cli" },
    sandboxAdvice: `Its optional sandbox writes only in the project. If you use it, ${MOVE_MEMORY}`,
    advice: "Trust the folder when it asks.",
  },
  {
    id: "cursor",
    signs: ["~/.cursor", ".cursor"],
    program: "cursor",
    instructions: { project: ".cursor/rules/yardmaster.mdc", frontMatter: "alwaysApply: true" },
    skills: SHARED_SKILLS,
    mcp: [both(".cursor/mcp.json")],
    hooks: { ...both(".cursor/hooks.json"), dialect: "cursor" },
    sandbox: { ...both(".cursor/sandbox.json"), list: ["additionalReadwritePaths"] },
  },
  {
    id: "copilot",
    signs: ["~/.copilot", ".github/copilot-instructions.md"],
    program: "copilot",
    instructions: {
      project: ".github/copilot-instructions.md",
      global: "~/.copilot/copilot-instructions.md",
    },
    skills: { project: ".github/skills", global: "~/.copilot/skills" },
    mcp: [
      { project: ".vscode/mcp.json", shape: "vscode" },
      { project: ".github/mcp.json", global: "~/.copilot/mcp-config.json", shape: "copilot" },
    ],
    hooks: {
      project: ".github/hooks/yardmaster.json",
      global: "~/.copilot/hooks/yardmaster.json",
      dialect: "copilot",
    },
  },
  {
    id: "antigravity",
    signs: ["~/.gemini/antigravity", "~/.gemini/antigravity-cli", "~/.gemini/config"],
    program: "agy",
    instructions: { project: AGENTS, global: "~/.gemini/GEMINI.md" },
    skills: { project: ".agents/skills", global: "~/.gemini/config/skills" },
    mcp: [{ project: ".agents/mcp_config.json", global: "~/.gemini/config/mcp_config.json" }],
  },
  {
    id: "windsurf",
    signs: ["~/.codeium/windsurf", ".windsurf"],
    instructions: { project: AGENTS, global: "~/.codeium/windsurf/memories/global_rules.md" },
    skills: { project: ".windsurf/skills", global: "~/.codeium/windsurf/skills" },
    mcp: [{ global: "~/.codeium/windsurf/mcp_config.json" }],
  },
  {
    id: "devin",
    signs: ["~/.config/devin", ".devin"],
    instructions: { project: AGENTS, global: "~/.config/devin/AGENTS.md" },
    skills: { project: ".devin/skills", global: "~/.config/devin/skills" },
    mcp: [{ project: ".devin/mcp_config.json", global: "~/.config/devin/mcp_config.json" }],
  },
  {
    id: "cline",
    signs: ["~/.cline", ".clinerules"],
    instructions: { project: AGENTS, global: "~/Documents/Cline/Rules/yardmaster.md" },
    skills: both(".cline/skills"),
    mcp: [{ global: "~/.cline/data/settings/cline_mcp_settings.json" }],
  },
  {
    id: "roo-code",
    signs: ["~/.roo", ".roo"],
    instructions: { project: AGENTS, global: "~/.roo/rules/yardmaster.md" },
    skills: { project: ".roo/skills" },
    mcp: [{ project: ".roo/mcp.json" }],
  },
  {
    id: "amp",
    signs: ["~/.config/amp", ".amp"],
    program: "amp",
    instructions: { project: AGENTS, global: "~/.config/amp/AGENTS.md" },
    skills: { project: ".agents/skills", global: "~/.config/agents/skills" },
    mcp: [
      {
        project: [".amp/settings.jsonc", ".amp/settings.json"],
        global: ["~/.config/amp/settings.jsonc", "~/.config/amp/settings.json"],
        shape: "amp",
      },
    ],
  },
  {
    id: "continue",
    signs: ["~/.continue", ".continue"],
    instructions: {
      ...both(".continue/rules/yardmaster.md"),
      frontMatter: "name: Yardmaster\nalwaysApply: true",
    },
    skills: both(".continue/skills"),
    mcp: [both(".continue/mcpServers/yardmaster.json")],
  },
  {
    id: "aider",
    signs: ["~/.aider.conf.yml", ".aider.conf.yml"],
    program: "aider",
    instructions: { project: "CONVENTIONS.md", global: "~/.aider/yardmaster.md" },
    readList: both(".aider.conf.yml"),
  },
  {
    id: "openhands",
    signs: ["~/.openhands", ".openhands"],
    instructions: { project: AGENTS },
    skills: SHARED_SKILLS,
    mcp: [{ global: "~/.openhands/mcp.json" }],
  },
  {
    id: "amazon-q",
    signs: ["~/.aws/amazonq", ".amazonq"],
    instructions: { project: AGENTS },
    mcp: [{ project: ".amazonq/mcp.json", global: "~/.aws/amazonq/mcp.json" }],
  },
  {
    id: "kiro",
    signs: ["~/.kiro", ".kiro"],
    instructions: { project: AGENTS, global: "~/.kiro/steering/yardmaster.md" },
    skills: { project: ".kiro/skills" },
    mcp: [both(".kiro/settings/mcp.json")],
  },
  {
    id: "opencode",
    signs: ["~/.config/opencode", "opencode.json", "opencode.jsonc"],
    program: "opencode",
    instructions: { project: AGENTS, global: "~/.config/opencode/AGENTS.md" },
    skills: SHARED_SKILLS,
    mcp: [
      {
        project: ["opencode.jsonc", "opencode.json"],
        global: ["~/.config/opencode/opencode.jsonc", "~/.config/opencode/opencode.json"],
        shape: "opencode",
      },
    ],
  },
  {
    id: "openclaw",
    signs: ["~/.openclaw"],
    program: "openclaw",
    instructions: { global: "~/.openclaw/workspace/AGENTS.md" },
    skills: { global: "~/.openclaw/skills" },
    mcp: [{ global: "~/.openclaw/openclaw.json", shape: "openclaw" }],
    advice: "It works in a folder of its own, so install with --project NAME to share a project's memory.",
  },
  {
    id: "tabnine",
    signs: ["~/.tabnine", ".tabnine"],
    instructions: { project: ".tabnine/guidelines/yardmaster.md" },
    mcp: [both(".tabnine/agent/settings.json")],
  },
  {
    id: "supermaven",
    signs: ["~/.supermaven"],
    advice:
      "It only completes code, and has nothing to set up. Run `agent-context` to read the briefing yourself.",
  },
  {
    id: "bolt",
    signs: [".bolt"],
    advice:
      "It runs in a browser. Paste in what `agent-context` prints, and save the outcome with `agent-context wrap SUMMARY`.",
  },
];
