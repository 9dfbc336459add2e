import fc from "fast-check";
import { expect, it } from "vitest";
import { readHookCall } from "../../packages/platforms/src/index.js";
import { UneditableError } from "../../packages/platforms/src/install/edits/types.js";
import { holds, revise } from "../../packages/platforms/src/install/revise.js";
import { HOSTS } from "../hooks/hosts.js";
import { mutated, resultOr, runs } from "./mutations.js";

const SETTINGS = [
  {
    format: "JSON",
    valid:
      '{\n  // mine\n  "mcpServers": {"db": {"command": "db"}, "yardmaster": {"command": "old"}},\n  "hooks": {"Stop": [{"hooks": [{"command": "x"}]}]}\n}\n',
    edits: [
      { kind: "json", path: ["mcpServers", "yardmaster"], value: { command: "yd" } },
      { kind: "json", path: ["hooks", "Stop"], mark: "yd hook", value: { hooks: [{ command: "yd hook" }] } },
    ],
  },
  {
    format: "TOML",
    valid: 'model = "x"\n\n[mcp_servers.yardmaster]\ncommand = "old" # mine\n\n[sandbox]\nroots = ["/a"]\n',
    edits: [
      { kind: "toml-table", path: ["mcp_servers", "yardmaster"], values: { command: "yd", args: ["mcp"] } },
      { kind: "toml-list", table: "sandbox", key: "roots", item: "/memory" },
    ],
  },
  {
    format: "YAML",
    valid: "# mine\nmodel: x\nread: [A.md]\nmore:\n  - one\n",
    edits: [{ kind: "yaml-list", key: "read", item: "RULES.md" }],
  },
  {
    format: "Markdown",
    valid: "# Rules\n\n<!-- a -->\nold\n<!-- /a -->\n\nUse tabs.\n",
    edits: [{ kind: "block", markers: { begin: "<!-- a -->", end: "<!-- /a -->" }, lines: ["ours"] }],
  },
];

it.each(SETTINGS)(
  "refuses a damaged $format file, or edits it and can give back every byte",
  async ({ valid, edits }) => {
    const pieces = edits.map((edit) => ({
      edit,
      purpose: "hooks",
      opening: edit.kind === "json" ? "{}\n" : "",
    }));
    const property = fc.asyncProperty(mutated(valid), async (text) => {
      const installed = await resultOr(UneditableError, () =>
        revise({ text, record: { edits: [], traces: {} } }, "a", pieces),
      );
      if (installed instanceof UneditableError) return;
      expect(edits.filter((edit) => !holds(installed.text, edit))).toEqual([]);
      expect(revise(installed, "a", []).text).toBe(text);
    });
    await fc.assert(property, runs(50));
  },
);

it.each(HOSTS)("takes only text from a damaged $id hook payload", async (host) => {
  const valid = JSON.stringify({
    ...host.common("one", "/app/one.jsonl", "/app"),
    ...host.edit("/app/a.ts"),
  });
  const property = fc.asyncProperty(mutated(valid), async (text) => {
    const payload = await resultOr(SyntaxError, () => Object(JSON.parse(text)));
    if (payload instanceof SyntaxError) return;
    const {
      files,
      sessionId = "",
      transcript = "",
      cwd = "",
    } = readHookCall(host.id, host.events.before, payload).event;
    for (const value of [...files, sessionId, transcript, cwd]) expect(value).toBeTypeOf("string");
  });
  await fc.assert(property, runs(60));
});
