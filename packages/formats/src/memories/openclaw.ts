import { basename, join } from "node:path";
import type { Bundle } from "../bundle.js";
import { isFile } from "../source-parts.js";
import { filesIn, leaveOut, MARKDOWN, readEach } from "./files.js";
import { bullets } from "./markdown.js";
import { Entries } from "./memory-file.js";
import { addIndex, DATED_NOTE, INDEX, readMemoryFolder } from "./memory-folder.js";

const CONFIG = ".memory-workflow-config";
const TEMPLATE = "skills/memory-workflow/templates/daily-note-template.md";
const SETTING = /^\s*(?:export\s+)?(\w+)=(?:"([\w .:/-]*)"|'([\w .:/-]*)'|([\w.:/-]*))(?:\s+#.*|\s*)$/;

export function isOpenClawWorkspace(folder: string): boolean {
  return (
    isFile(join(folder, CONFIG)) ||
    filesIn(join(folder, "memory"), DATED_NOTE).length > 0 ||
    (isFile(join(folder, "SOUL.md")) && filesIn(folder, INDEX).length > 0)
  );
}

export function readOpenClaw(bundle: Bundle, folder: string): void {
  const entries = new Entries(bundle);
  readMemoryFolder(bundle, join(folder, "memory"), { entries });
  const present = new Set(filesIn(join(folder, "memory"), MARKDOWN).map((file) => basename(file)));
  // It is about its owner, and `user` entries are never synced to teammates.
  readEach(bundle, filesIn(folder, INDEX), (index) => addIndex(bundle, entries, index, present, "user"));

  // A shell script, of which only plain assignments are read.
  readEach(bundle, [join(folder, CONFIG)].filter(isFile), ({ file, text, modifiedAt }) => {
    const settings = new Map<string, string>();
    for (const [index, line] of text.split("\n").entries()) {
      const [, key, ...values] = SETTING.exec(line) ?? [];
      if (key !== undefined) settings.set(key, values.join(""));
      else if (!/^\s*(#|$)/.test(line))
        leaveOut(bundle, file, CONFIG, "this line is not a plain setting, and is never run", index + 1);
    }
    if (settings.size === 0) return;
    const body = bullets([...settings].map(([key, value]) => `${key}: ${value}`));
    const description = "memory-workflow's settings, kept for reference. They schedule and delete nothing.";
    entries.put(["memory-workflow-settings"], {
      file,
      line: 1,
      type: "reference",
      description,
      body,
      updatedAt: modifiedAt,
    });
  });
  if (isFile(join(folder, TEMPLATE)))
    leaveOut(
      bundle,
      join(folder, TEMPLATE),
      basename(TEMPLATE),
      "to go on using it, copy it to templates/ in the memory folder",
    );
}
