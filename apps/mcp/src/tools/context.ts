import { badInput } from "@yardmaster/memory-core/app-support";
import { z } from "zod";
import { page, pageOfText } from "../results.js";
import { flag, paging, text, texts, tool, whole } from "../tool.js";

// Session Weaver's seven tools, with its names and arguments.

const project = text.describe("Leave out for this project");

const loadContext = tool({
  name: "load_context",
  description:
    "The briefing: claims, messages, rules, handoffs, ready work, decisions. Call it first. module becomes your current one; resume also adopts work left here.",
  effect: "adds",
  input: { project, module: text, sessionsLimit: whole, task: text, resume: flag },
  async run({ context }, { module, sessionsLimit, task, resume }) {
    const options = { module, task, conversations: sessionsLimit };
    return (await (resume ? context.resume(options) : context.briefing(options))).text;
  },
});

const saveContext = tool({
  name: "save_context",
  description:
    "Save progress: a note on this conversation, changes to your current module (or module), a pitfall.",
  effect: "adds",
  input: {
    project,
    module: text,
    moduleUpdate: z
      .strictObject({
        summary: text,
        status: text,
        addTodos: texts,
        removeTodos: texts,
        techStack: texts,
        addDecision: z.strictObject({ description: z.string(), reason: z.string() }).optional(),
      })
      .optional(),
    session: z
      .strictObject({
        note: text,
        nextSteps: texts,
        codeState: z.looseObject({ modifiedFiles: texts }).optional(),
      })
      .optional(),
    newPitfall: z.strictObject({ problem: z.string(), solution: z.string(), tags: texts }).optional(),
  },
  run({ context }, { module, moduleUpdate: { addDecision, ...moduleChanges } = {}, session, newPitfall }) {
    return context.saveProgress({
      module,
      moduleChanges,
      summary: session?.note,
      nextSteps: session?.nextSteps,
      files: session?.codeState?.modifiedFiles,
      decision: addDecision && { decision: addDecision.description, reasoning: addDecision.reason },
      pitfall: newPitfall,
    });
  },
});

const listModules = tool({
  name: "list_modules",
  description: "A project's modules; without project, the projects.",
  effect: "reads",
  input: { project, ...paging },
  run: ({ context }, input) =>
    input.project === undefined
      ? page(input, (limit) => context.projects(limit))
      : page(input, (limit) => context.modules(limit)),
});

const listPitfalls = tool({
  name: "list_pitfalls",
  description: "Known problems with their solutions.",
  effect: "reads",
  input: { project, module: text, tag: text, ...paging },
  run: ({ knowledge }, input) =>
    page(input, (limit) => knowledge.pitfalls({ ...limit, module: input.module, tag: input.tag })),
});

const deleteData = tool({
  name: "delete_data",
  description:
    "Remove a session, pitfall or module by id, or all of those in the project. The same call with undo brings them back.",
  effect: "destroys",
  input: { project, type: z.enum(["session", "pitfall", "module", "project"]), id: text, undo: flag },
  run({ context, location }, { type, id, undo }) {
    if (type === "project" && id !== undefined && id !== location.project)
      throw badInput(
        `This call would act on ${location.project}, and not on ${id}.`,
        "Name a project with project, and leave id out.",
      );
    if (type !== "project" && id === undefined) throw badInput(`Which ${type}?`, "Call it again with id.");
    const target =
      type === "project"
        ? "all"
        : { kind: type === "session" ? ("conversation" as const) : type, id: id as string };
    return undo ? context.bringBack(target) : context.discard(target);
  },
});

const exportHandoff = tool({
  name: "export_handoff",
  description:
    "Write a handoff for the next conversation, and return its id and Markdown. import_handoff gives any further pages.",
  effect: "adds",
  input: { project, summary: text, nextSteps: texts },
  async run({ handoffs }, { summary, nextSteps }) {
    const { id, file } = await handoffs.create({ summary, nextSteps });
    return pageOfText({ handoffId: id, file, markdown: (await handoffs.resume(id)).text }, "markdown", {});
  },
});

const importHandoff = tool({
  name: "import_handoff",
  description: "Pick up from a handoff, given its id or its Markdown; with neither, the latest.",
  effect: "adds",
  input: { project, handoffId: text, markdown: text, offset: whole },
  async run({ handoffs }, input) {
    const id = input.markdown === undefined ? input.handoffId : (await handoffs.add(input.markdown)).id;
    return pageOfText(await handoffs.resume(id), "text", input);
  },
});

export const CONTEXT_TOOLS = [
  loadContext,
  saveContext,
  listModules,
  listPitfalls,
  deleteData,
  exportHandoff,
  importHandoff,
];
