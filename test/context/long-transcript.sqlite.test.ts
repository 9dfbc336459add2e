import { appendFileSync, truncateSync } from "node:fs";
import { expect, it } from "vitest";
import { Transcript } from "../../packages/memory-core/src/conversations/transcript.test-support.js";
import { Sandbox } from "../support/sandbox.js";

it("captures each message once, in little memory, from a transcript longer than a string can be", async () => {
  const box = new Sandbox();
  const transcript = new Transcript(box.home, box.project);
  // The lines between the prompts are holes in the file, which take no room on disk.
  for (let turn = 1; turn <= 600; turn++) {
    truncateSync(transcript.prompt(`Prompt ${turn}`).file, turn * 2 ** 20);
    appendFileSync(transcript.file, "\n");
  }
  const last = transcript.line("user", "The last prompt");
  const save = () =>
    box.json(["context", "save", "--session", transcript.file], {
      env: { NODE_OPTIONS: "--max-old-space-size=64" },
    });

  transcript.append(last.slice(0, 40));
  expect(await save()).toMatchObject({ promptCount: 600, skipped: { halfWrittenLine: true } });
  transcript.append(last.slice(40));
  expect([await save(), await save()]).toMatchObject([
    { promptCount: 601, changed: true },
    { promptCount: 601, changed: false },
  ]);
});
