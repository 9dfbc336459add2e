import { join } from "node:path";
import { checkText, requireText } from "../input/text.js";
import { redactSecrets } from "../secrets/redact.js";
import type { Session } from "../session.js";
import { shortHash } from "../store/ids.js";
import { createFile, HANDOFFS_FOLDER } from "./files.js";
import { takeInHandoffs } from "./take-in.js";

/** Keeps a handoff that came as text. Its name is made from that text, so adding it twice keeps one. */
export async function addHandoff(session: Session, markdown: string): Promise<{ id: string }> {
  checkText("handoff", markdown);
  const { text } = redactSecrets(`${requireText("handoff", markdown)}\n`);
  const id = `imported-${shortHash(text)}`;
  await session.open({ toWrite: true });
  createFile(join(session.setting.workspace.path, HANDOFFS_FOLDER, `${id}.md`), text);
  await takeInHandoffs(session);
  return { id };
}
