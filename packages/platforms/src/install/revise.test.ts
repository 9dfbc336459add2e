import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { holds, revise } from "./revise.js";

const SERVER = { kind: "json", path: ["mcpServers", "yardmaster"], value: { command: "yd" } };
const HOOK = {
  kind: "json",
  path: ["hooks", "Stop"],
  mark: "yd hook",
  value: { hooks: [{ command: "yd hook" }] },
};
const BLOCK = { kind: "block", markers: { begin: "<!-- a -->", end: "<!-- /a -->" }, lines: ["ours"] };
const TABLE = {
  kind: "toml-table",
  path: ["mcp_servers", "yardmaster"],
  values: { command: "yd", args: ["mcp"] },
};
const ROOT = { kind: "toml-list", table: "sandbox", key: "roots", item: "/memory" };
const READ = { kind: "yaml-list", key: "read", item: "RULES.md" };

/** Installs twice, lets the user edit, and uninstalls. */
function roundTrip(text, edits, byUser = (installed) => installed) {
  const pieces = edits.map((edit) => ({
    edit,
    purpose: "hooks",
    opening: edit.kind === "json" ? "{}\n" : "",
  }));
  const installed = revise({ text, record: { edits: [], traces: {} } }, "a", pieces);
  expect(edits.filter((edit) => !holds(installed.text, edit))).toEqual([]);
  expect(revise(installed, "a", pieces)).toEqual(installed);
  return revise({ ...installed, text: byUser(installed.text) }, "a", []).text;
}

const saved = (texts) =>
  fc
    .tuple(
      texts,
      fc.constantFrom("", "\uFEFF"),
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "\n", "\n\n"),
    )
    .map(([text, mark, ending, tail]) => mark + (text + tail).replaceAll("\n", ending));
const lines = (...choices) => fc.shuffledSubarray(choices).map((parts) => parts.join("\n"));
const gap = fc.constantFrom("", " ", "\n  ", "\n\t", " // note\n", "/* 注 */");
const object = (...members) =>
  fc
    .tuple(
      fc.shuffledSubarray(members).chain((chosen) => fc.tuple(...chosen)),
      gap,
      gap,
      gap,
      fc.boolean(),
    )
    .map(
      ([chosen, a, b, c, comma]) => `{${a}${chosen.join(`,${b}`)}${comma && chosen.length ? "," : ""}${c}}`,
    );
const member = (key, value) => value.map((text) => `"${key}": ${text}`);
const json = object(
  fc.constant('"size": 1.50'),
  member("mcpServers", object(fc.constant('"other": {}'), fc.constant('"yardmaster": { "command":"mine" }'))),
  member("hooks", object(member("Stop", fc.constantFrom("[]", "[ ]", '[{"command":"x"}]', "[1,\n]")))),
);

describe("taking edits out gives back every byte", () => {
  it.each([
    ["JSON", json, [SERVER, HOOK]],
    ["Markdown", lines("# Rules", "", "Quote `<!-- a -->`", "<!-- a -->\nold\n<!-- /a -->"), [BLOCK]],
    [
      "TOML",
      fc
        .tuple(
          lines(
            "# note",
            "[mcp_servers.other]\ncommand = 'x' # why",
            "[mcp_servers.yardmaster]\ncommand = 'mine' # own",
          ),
          fc.constantFrom(
            "",
            "\n[sandbox]",
            "\n[sandbox]\nroots = []",
            "\n[sandbox]\nroots = [\n  '/a', # a\n]",
            "\n[sandbox]\nroots = ['/memory']",
          ),
        )
        .map((parts) => parts.join("")),
      [TABLE, ROOT],
    ],
    [
      "YAML",
      fc
        .tuple(
          lines("# note", "model: x"),
          fc.constantFrom(
            "",
            "read:",
            "read: A.md # why",
            "read: [A.md]",
            "read:\n  - A.md",
            "read:\n- RULES.md",
          ),
        )
        .map((parts) => parts.join("\n")),
      [READ],
    ],
  ])("in %s, however it was saved", (_, texts, edits) => {
    fc.assert(
      fc.property(saved(texts), (text) => void expect(roundTrip(text, edits)).toBe(text)),
      { numRuns: 200 },
    );
  });
});

describe("what the user adds in between stays", () => {
  it.each([
    ["text after the block", "Rules", [BLOCK], (text) => `${text}More\n`, "Rules\nMore\n"],
    ["text in a new file", null, [BLOCK], (text) => `${text}More\n`, "More\n"],
    [
      "a server beside ours",
      null,
      [SERVER],
      (text) => text.replace('"yardmaster"', '"b": 1,\n    $&'),
      '{\n  "mcpServers": {\n    "b": 1\n  }\n}\n',
    ],
    [
      "a handler in our group",
      "{}",
      [HOOK],
      (text) => JSON.stringify(JSON.parse(text)).replace('hook"}', '$&,{"command":"x"}'),
      '{"hooks":{"Stop":[{"hooks":[{"command":"x"}]}]}}',
    ],
    [
      "a table after ours",
      "a = 1\n",
      [TABLE, ROOT],
      (text) => `${text}\n[b]\nc = 2\n`,
      "a = 1\n\n[b]\nc = 2\n",
    ],
    [
      "a key in the table that we made",
      "",
      [ROOT],
      (text) => `${text}net = true\n`,
      "[sandbox]\nroots = []\nnet = true\n",
    ],
    [
      "an item in the list that we made",
      "",
      [READ],
      (text) => text.replace("]", ", B.md]"),
      "read: [B.md]\n",
    ],
  ])("%s", (_, text, edits, byUser, expected) => {
    expect(roundTrip(text, edits, byUser)).toBe(expected);
  });
});

describe("installing again", () => {
  const install = (present, edit) => revise(present, "a", [{ edit, purpose: "hooks", opening: "{}\n" }]);
  const fresh = { text: null, record: { edits: [], traces: {} } };

  it("keeps what the user has set in our server's entry, and moves only its command", () => {
    const server = (command) => ({
      ...SERVER,
      value: { command, args: ["mcp"], enabled: true, tools: ["*"] },
    });
    const own = { enabled: false, tools: ["search"], env: { YD_AGENT: "agent-a" }, alwaysAllow: ["search"] };
    const entry = (command) => ({ mcpServers: { yardmaster: { command, args: ["mcp"], ...own } } });
    const edited = { ...install(fresh, server("yd")), text: JSON.stringify(entry("yd")) };
    expect(holds(edited.text, server("yd"))).toBe(true);
    expect(JSON.parse(install(edited, server("/new/yd")).text)).toEqual(entry("/new/yd"));
  });

  it("keeps the timeout and matcher that the user has given our hook", () => {
    const group = (command, timeout, matcher) => ({ matcher, hooks: [{ command, timeout }] });
    const file = (command) => ({ hooks: { Stop: [group(command, 60, "manual")] } });
    const edited = { ...fresh, text: JSON.stringify(file("yd hook")) };
    const moved = install(edited, { ...HOOK, value: group("/new/yd hook", 10) });
    expect(JSON.parse(moved.text)).toEqual(file("/new/yd hook"));
  });

  it("takes nothing over from a remote server that has our name", () => {
    const text = '{"mcpServers":{"yardmaster":{"type":"http","url":"http://localhost"}}}';
    const installed = install({ ...fresh, text }, SERVER);
    expect(JSON.parse(installed.text).mcpServers.yardmaster).toEqual(SERVER.value);
    expect(revise(installed, "a", []).text).toBe(text);
  });
});
