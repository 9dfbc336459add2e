import { appendFileSync, utimesSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { clockShiftedBy } from "./conditions.js";

const YEAR = 365 * 24 * 3600_000;
const shifted = (ms: number, agent = "agent-a") => ({ agent, env: clockShiftedBy(ms) });
const ids = ({ items }) => items.map(({ id }) => id);

it("a clock that jumps ahead ends leases and deferrals and marks entries, and setting it right undoes that", async () => {
  const box = new Sandbox();
  await box.batch(
    [
      ["tasks", "add", "held", "Held"],
      ["tasks", "add", "taken", "Taken over"],
      ["tasks", "add", "later", "Deferred"],
      ["tasks", "claim", "held"],
      ["tasks", "claim", "taken"],
      ["tasks", "defer", "later", "3d"],
      ["knowledge", "set", "topic", "Text"],
    ],
    shifted(0),
  );
  const look = [
    ["tasks", "next"],
    ["knowledge", "get", "topic"],
  ];
  const [, ready, entry] = await box.batch([["tasks", "claim", "taken"], ...look], shifted(YEAR, "agent-b"));
  expect([ids(ready), entry.stale, entry.body]).toEqual([["held", "later"], true, "Text"]);

  const [readyAgain, entryAgain, lost, finished] = await box.batch(
    [...look, ["tasks", "done", "taken"], ["tasks", "done", "held"]],
    shifted(0),
  );
  expect([ids(readyAgain), entryAgain.stale]).toEqual([[], false]);
  expect([lost.error.message, finished.status]).toEqual([expect.stringContaining("agent-b"), "done"]);
});

describe.each([
  ["back", -YEAR],
  ["ahead", YEAR],
])("after the clock has jumped %s", (_, jump) => {
  it("what came last is still the latest, and no change is passed over", async () => {
    const box = new Sandbox();
    const round = (word: string) => [
      ["tasks", "edit", "t", "--title", word],
      ["knowledge", "set", "topic", word],
      ["share", "send", "agent-b", word],
      ["checkpoint", "save", word],
      ["context", "handoff", "create", word, "--summary", word],
      ["sync"],
    ];
    box.write("app.txt", "one");
    const [, , { file }] = await box.batch(
      [["tasks", "add", "t", "Task"], ...round("first"), ["share", "feed", "--agent", "agent-b"]],
      shifted(0),
    );
    box.write("app.txt", "two");
    appendFileSync(file, "\nBy hand: zeppelin\n");
    for (const path of [file, box.path("app.txt")]) utimesSync(path, 0, new Date(Date.now() + jump));
    await box.batch(round("second"), shifted(jump));
    box.write("app.txt", "six");

    const [feed, inbox, handoffs, found, restored, task, entry] = await box.batch(
      [
        ["share", "feed"],
        ["share", "inbox"],
        ["context", "handoff", "list"],
        ["context", "search", "zeppelin"],
        ["checkpoint", "restore", "latest"],
        ["tasks", "show", "t"],
        ["knowledge", "get", "topic"],
      ],
      shifted(jump, "agent-b"),
    );
    expect(feed.items.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["task", "knowledge"]));
    expect(inbox.items.map(({ text }) => text)).toEqual(["first", "second"]);
    expect(handoffs.items.map(({ title }) => title)).toEqual(["second", "first"]);
    expect([ids(found), restored.label, box.read("app.txt")]).toEqual([["topic"], "second", "two"]);
    expect([task.title, entry.body]).toEqual(["second", expect.stringMatching(/first.*zeppelin.*second/s)]);
  });
});
