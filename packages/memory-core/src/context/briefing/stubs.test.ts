import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Scene } from "../../scene.test-support.js";

it.each(["\n", "\r\n"])("leaves session-wrap's stubs out of a briefing (%j)", async (end) => {
  const scene = new Scene();
  const folder = scene.folder("old");
  mkdirSync(join(folder, "knowledge"));
  for (const [topic, added] of Object.entries({
    architecture: "",
    "known-issues": "",
    conventions: "\n- tabs\n",
  })) {
    const text = `---\ntopic: ${topic}\n---\n\n# ${topic}\n\n## Overview\nAdd content here...\n${added}`;
    writeFileSync(join(folder, "knowledge", `${topic}.md`), text.replaceAll("\n", end));
  }
  const memory = await scene.open({ env: { YD_MEMORY: folder } });
  const { text } = await memory.context.briefing();
  expect(text).toContain("- tabs");
  expect(text).not.toMatch(/Add content|architecture|known-issues/);
});
