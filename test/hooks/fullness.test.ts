import { appendFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { HOSTS, type Host, hooksOf, writeTranscript } from "./hosts.js";

const [claude, codex] = HOSTS as [Host, Host];

it("does not call a context full once it has been compacted", async () => {
  const box = new Sandbox();
  const fire = hooksOf(box, claude, "one");
  writeTranscript(box, "one", 170_000);
  await fire("compact");
  expect(claude.context(await fire("start", { source: "compact" }))).not.toContain("% full");
});

it("waits for a new token count after a compaction", async () => {
  const box = new Sandbox();
  const fire = hooksOf(box, codex, "one");
  const record = (type: string, payload: object) =>
    appendFileSync(
      box.path("../one.jsonl"),
      `${JSON.stringify({ timestamp: "2026-05-01T10:00:00Z", type, payload })}\n`,
    );
  const fillTo = (total_tokens: number) =>
    record("event_msg", {
      type: "token_count",
      info: {
        total_token_usage: { input_tokens: total_tokens },
        last_token_usage: { total_tokens },
        model_context_window: 100_000,
      },
    });
  record("session_meta", { id: "one", cwd: box.project });
  fillTo(60_000);
  expect(codex.context(await fire("prompt"))).toContain("60% full");
  record("compacted", { message: "So far" });
  expect(codex.context(await fire("prompt"))).not.toContain("% full");
  fillTo(55_000);
  expect(codex.context(await fire("prompt"))).toContain("55% full");
});

it("starts the marks afresh when the window proves to be the large one", async () => {
  const box = new Sandbox();
  const fire = hooksOf(box, claude, "one");
  writeTranscript(box, "one", 110_000);
  await fire("prompt");
  writeTranscript(box, "one", 110_000, 510_000);
  expect(claude.context(await fire("prompt"))).toContain("51% full");
});

it("asks for a handoff even where no checkpoint can be saved", async () => {
  const box = new Sandbox();
  writeTranscript(box, "one", 170_000);
  const told = claude.context(await hooksOf(box, claude, "one")("prompt", { cwd: box.home }));
  expect(told).toContain("A handoff is due now");
  expect(told).not.toContain("checkpoint");
});
