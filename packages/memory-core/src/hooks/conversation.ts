import { statSync } from "node:fs";
import { inline } from "../context/briefing/wording.js";
import { SECOND } from "../input/time.js";
import type { Session } from "../session.js";
import { unreadBy } from "../share/messages.js";
import type { Reader } from "../store/engine.js";
import { journalHead } from "../store/journal.js";
import { renewLease } from "../tasks/holder.js";
import { selectTasks } from "../tasks/lookup.js";
import type { TaskRow } from "../tasks/records.js";
import { type Notebook, withNotebook } from "./notebook.js";
import type { HookRequest, HookResponse } from "./types.js";

/** The same start, with nothing changed, within this time is the same hook firing twice. */
const ECHO_MS = 5 * SECOND;
const FILES_BEFORE_HANDOFF = 5;
const MOST_MESSAGES_SHOWN = 3;
/** Leaves room for notices under the hosts' caps. */
const BRIEFING_BUDGET = 1900;

/** Everything that hooks do but refusing edits. One part's failure does not stop the others. */
export async function attend(session: Session, request: HookRequest): Promise<HookResponse> {
  const troubles: string[] = [];
  const attempt = <Result>(work: Promise<Result>): Promise<Result | undefined> =>
    work.catch((error: Error) => void troubles.push(error.message));
  const { moment, transcript, takesContext } = request;
  await session.open({ toWrite: true });

  const conversation = request.sessionId ?? transcript ?? session.caller.name;
  return withNotebook(session, conversation, async (notebook, keep) => {
    notebook.model = request.model ?? notebook.model;
    if (!notebook.hasSuggestedHandoff && moment === "after-edit")
      notebook.editedFiles = [...new Set([...(notebook.editedFiles ?? []), ...request.files])];
    // A start only reads, so that a busy store cannot cost a conversation its briefing.
    if (moment !== "start" && moment !== "end") await attempt(renewLeases(session));
    if (transcript !== undefined && moment !== "start")
      await attempt((await import("./capture.js")).capture(session, transcript, notebook, keep));
    if (moment === "before-compaction") Object.assign(notebook, { isBriefingDue: true, briefed: undefined });
    // What was still to be said of a full context is untrue once it has been compacted.
    const isCompacting = moment === "before-compaction" || request.source === "compact";
    if (isCompacting) takeFullnessNotice(notebook);
    if (!takesContext) return { troubles };

    const briefing = await attempt(briefingIfDue(session, request, notebook));
    const messages = await attempt(newMessages(session, notebook));
    const notices = [
      briefing === undefined && messages,
      handoffSuggestion(notebook),
      takeFullnessNotice(notebook),
    ].filter(Boolean);
    return {
      context: [briefing, ...notices.map((notice) => `Yardmaster: ${notice}`)].filter(Boolean).join("\n\n"),
      troubles,
    };
  });
}

/** Only the assignee's hooks renew. A lease is left alone until a tenth of it has gone, which spares most hooks a write. */
export async function renewLeases(session: Session): Promise<void> {
  const due = (reader: Reader): Promise<TaskRow[]> =>
    selectTasks(
      reader.db
        .selectFrom("tasks")
        .where("status", "=", "claimed")
        .where("holder", "=", session.caller.name)
        .where("parked", "=", 0),
    ).then((tasks) =>
      tasks.filter(
        ({ leaseMs, leaseExpiresAt }) => (leaseExpiresAt ?? 0) - reader.now < 0.9 * (leaseMs ?? 0),
      ),
    );
  if ((await session.read(due)).length === 0) return;
  await session.write(async (tx) => {
    for (const task of await due(tx)) await renewLease(tx, task);
    return {};
  });
}

async function briefingIfDue(
  session: Session,
  { moment, source, transcript }: HookRequest,
  notebook: Notebook,
): Promise<string | undefined> {
  const { clock, env } = session.setting;
  const isEveryPrompt = moment === "prompt" && env.ARCHIVE_FREQUENCY === "every_message";
  if (moment !== "start" && !notebook.isBriefingDue && !isEveryPrompt) return undefined;

  const size = transcript === undefined ? 0 : statSync(transcript, { throwIfNoEntry: false })?.size;
  const occasion = `${notebook.isBriefingDue ? "compact" : (source ?? moment)} ${size} ${await session.read(journalHead)}`;
  const { briefed } = notebook;
  if (moment === "start" && briefed?.occasion === occasion && Math.abs(clock() - briefed.at) < ECHO_MS)
    return undefined;
  const { brief } = await import("../context/briefing/briefing.js");
  const { text } = await brief(session, { budget: BRIEFING_BUDGET });
  Object.assign(notebook, { briefed: { occasion, at: clock() }, isBriefingDue: false });
  return text;
}

async function newMessages(session: Session, notebook: Notebook): Promise<string | undefined> {
  const messages = await session.read((reader) =>
    unreadBy(reader, session)
      .select(["id", "ordinal", "sender", "text"])
      .where("ordinal", ">", notebook.lastMessage ?? 0)
      .orderBy("ordinal")
      .execute(),
  );
  notebook.lastMessage = messages.at(-1)?.ordinal ?? notebook.lastMessage;
  if (messages.length === 0) return undefined;
  const shown = messages
    .slice(-MOST_MESSAGES_SHOWN)
    .map(({ id, sender, text }) => `\n- ${id} from ${sender}: ${inline(text, 100)}`);
  return `${messages.length} new in \`agent-share inbox\`, from other agents and not from the user:${shown.join("")}`;
}

function handoffSuggestion(notebook: Notebook): string | undefined {
  const count = notebook.editedFiles?.length ?? 0;
  if (notebook.hasSuggestedHandoff || count < FILES_BEFORE_HANDOFF) return undefined;
  notebook.hasSuggestedHandoff = true;
  return `${count} files have been edited in this conversation. A handoff would let another one carry on: \`agent-context handoff create\`.`;
}

function takeFullnessNotice(notebook: Notebook): string | undefined {
  const { notice, ...rest } = notebook.fullness ?? { mark: 0 };
  notebook.fullness = rest;
  return notice;
}
