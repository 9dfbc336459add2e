import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readHandoff } from "../../packages/formats/src/handoff/index.js";
import {
  FormatError,
  readConfigFile,
  readMemoryFile,
  readPlan,
  reframed,
  sourcesAt,
} from "../../packages/formats/src/index.js";
import { readTranscript } from "../../packages/formats/src/transcripts/index.js";
import { scratch } from "../../packages/formats/src/transcripts/transcripts.test-support.js";
import { mutated, mutatedBytes, resultOr, runs } from "./mutations.js";
import { HANDOFF, MEMORY_FILE, PLAN, SOURCES, TRANSCRIPTS, withOneMutated, writeFiles } from "./samples.js";

async function expectResultOrPlace(place: string, read: () => unknown) {
  const outcome = await resultOr(FormatError, read);
  if (outcome instanceof FormatError) expect(outcome.file).toContain(place);
  else expect(outcome).toBeTypeOf("object");
}

describe("a result, or an error that names the file, comes from a damaged", () => {
  it.each(Object.entries(SOURCES))("%s folder", async (format, files) => {
    const folder = writeFiles(scratch(), files);
    const read = () => Promise.all(sourcesAt(folder).map((source) => source.read(folder)));
    expect(await read()).toMatchObject([{ format, unreadable: [] }]);
    const property = fc.asyncProperty(withOneMutated(files), (damaged) =>
      expectResultOrPlace(writeFiles(folder, damaged), read),
    );
    await fc.assert(property, runs(25));
  });

  it.each(Object.entries(TRANSCRIPTS))("%s transcript", async (_, text) => {
    const folder = scratch();
    const property = fc.asyncProperty(mutatedBytes(text), (bytes) => {
      const file = join(writeFiles(folder, { "s1.jsonl": bytes }), "s1.jsonl");
      return expectResultOrPlace(file, () => readTranscript(file));
    });
    await fc.assert(property, runs(25));
  });

  it("plan", async () => {
    const property = fc.asyncProperty(mutated(PLAN), (text) =>
      expectResultOrPlace("plan.yaml", () => readPlan(text, "plan.yaml")),
    );
    await fc.assert(property, runs(25));
  });

  it("settings file", async () => {
    const folder = scratch();
    const property = fc.asyncProperty(
      mutatedBytes("context-window: 200000\njournal-mode: wal\n"),
      (bytes) => {
        const file = join(writeFiles(folder, { "config.yaml": bytes }), "config.yaml");
        return expectResultOrPlace(file, () => readConfigFile(file));
      },
    );
    await fc.assert(property, runs(25));
  });
});

it("can change the fields of any damaged memory file that it could read", async () => {
  const property = fc.asyncProperty(mutated(MEMORY_FILE), async (text) => {
    const read = await resultOr(FormatError, () => readMemoryFile(text, "a.md"));
    if (read instanceof FormatError) return void expect(read.line).toBeGreaterThan(0);
    const { before } = reframed(read.frame, {
      description: "New",
      tags: ["new"],
      module: "",
      revision: "r1",
    });
    expect(readMemoryFile(`${before}Text`, "a.md").fields).toMatchObject({
      description: "New",
      tags: ["new"],
    });
  });
  await fc.assert(property, runs(60));
});

it("reads any damaged handoff, and invents no summary", () => {
  const property = fc.property(mutated(HANDOFF), (text) => {
    for (const line of readHandoff(text).summary.split("\n")) expect(text).toContain(line);
  });
  fc.assert(property, runs(60));
});

it.each([
  ["a value that contains itself", "owner: &loop [*loop]"],
  ["more levels than its parser can close", `owner:\n${"- ".repeat(20_000)}x\ntype: user`],
  ["a flag named like a property of every object", "pinned: constructor"],
  ["a year of six digits", "updated: 1 May 275760"],
])("refuses front matter with %s", (_, line) => {
  expect(() => readMemoryFile(`---\n${line}\n---\nText`, "a.md")).toThrow(FormatError);
});

it("keeps what an alias stood for when the value that it names changes", () => {
  const { frame } = readMemoryFile("---\ntags: &both [a]\nteams: *both\n---\nText", "a.md");
  expect(reframed(frame, { tags: ["b"] }).before).toMatch(/tags: \[ ?b ?\]\nteams:\s+- a\n/);
});
