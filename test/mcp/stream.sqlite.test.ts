import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { connect } from "./connect.js";

const CALLS = {
  save_context: { project: "project", session: { note: "Started" } },
  load_context: {},
  list_modules: {},
  list_pitfalls: { project: "project" },
  export_handoff: { project: "project" },
  import_handoff: { markdown: "# Handoff: Parser\n\n## Current State Summary\nHalf done.\n" },
  delete_data: { project: "project", type: "project" },
  tasks: { action: "add", title: "Work" },
  checkpoints: { action: "save" },
  knowledge: { action: "set", topic: "db", text: "SQLite" },
  decisions: { action: "list" },
  share: { action: "inbox" },
  search: { query: "SQLite" },
};

it("writes nothing but JSON-RPC for any tool, with debugging on and no memory yet", async () => {
  const box = new Sandbox();
  box.env.YD_DEBUG = "1";
  const { client, call } = await connect(box);
  // The client reports each line that is not a message.
  const strayLines: Error[] = [];
  client.onerror = (error) => strayLines.push(error);
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual(Object.keys(CALLS).sort());
  for (const [name, input] of Object.entries(CALLS)) await call(name, input);
  expect(strayLines).toEqual([]);
});
