import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findTranscripts } from "./index.js";
import { claude, codex, gemini, scratch, write } from "./transcripts.test-support.js";

it("finds a workspace's main transcripts on every platform, newest first", () => {
  const home = scratch();
  const cwd = join(home, "my-app");
  const project = join(home, ".claude/projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"));
  const day = join(home, "codex/sessions/2026/01/02");
  const own = [
    write(join(day, "rollout-1.jsonl"), [codex.meta({ cwd })]),
    write(join(project, "s1.jsonl"), [claude.user("Go", { cwd })]),
    write(join(home, ".gemini/tmp/app/chats/session-1.jsonl"), [gemini.meta]),
  ];
  for (const [age, file] of own.entries()) utimesSync(file, 100 - age, 100 - age);
  write(join(home, ".gemini/tmp/app/.project_root"), cwd);
  write(join(home, ".gemini/tmp/app/chats/session-1.json"), [gemini.meta]);
  write(join(home, ".gemini/tmp/other/chats/session-2.jsonl"), [gemini.meta]);
  write(join(project, "agent-a.jsonl"), [claude.user("Go", { cwd })]);
  write(join(project, "same-slug.jsonl"), [claude.user("Go", { cwd: join(home, "my/app") })]);
  write(join(day, "rollout-2.jsonl"), [codex.meta({ cwd, source: { subagent: {} } })]);
  write(join(day, "rollout-3.jsonl"), [codex.meta()]);

  expect(findTranscripts({ home, env: { CODEX_HOME: join(home, "codex") }, workspace: cwd })).toEqual([
    { file: own[0], platform: "codex", sessionId: "t1", modifiedAt: 100_000 },
    { file: own[1], platform: "claude-code", sessionId: "s1", modifiedAt: 99_000 },
    { file: own[2], platform: "gemini-cli", sessionId: "g1", modifiedAt: 98_000 },
  ]);
});

it("finds nothing in a home where no agent has run", () => {
  const home = scratch();
  expect(findTranscripts({ home, env: {}, workspace: home })).toEqual([]);
});
