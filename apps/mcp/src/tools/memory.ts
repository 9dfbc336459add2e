import type { Decision, SearchKind } from "@yardmaster/memory-core";
import { KNOWLEDGE_TYPES, summaryOf } from "@yardmaster/memory-core/app-support";
import { z } from "zod";
import { page, pageOfText } from "../results.js";
import { flag, needed, paging, text, texts, tool, toolWithActions, whole } from "../tool.js";

function inBrief({ id, topic, decision, supersededBy }: Decision): object {
  return { id, topic, decision, supersededBy };
}

const decisions = toolWithActions({
  name: "decisions",
  description: "The decision log. show takes an id or a topic.",
  effect: "adds",
  actions: {
    log: ["topic", "decision", "reasoning", "alternatives", "tags", "task", "supersedes"],
    list: ["topic", "task"],
    show: ["id", "topic"],
  },
  input: {
    topic: text,
    decision: text,
    reasoning: text,
    alternatives: texts,
    tags: texts,
    task: text,
    supersedes: text,
    id: text,
    ...paging,
  },
  async run({ decisions }, input) {
    const { topic, alternatives, tags, task, supersedes } = input;
    switch (input.action) {
      case "log": {
        const given = {
          topic: needed(input, "topic"),
          decision: needed(input, "decision"),
          reasoning: needed(input, "reasoning"),
        };
        const { id, redacted } = await decisions.log({ ...given, alternatives, tags, task, supersedes });
        return { id, topic, redacted };
      }
      case "list":
        return page(input, (limit) => decisions.list({ ...limit, topic, task }), inBrief);
      case "show": {
        const shown = await decisions.show(input.id ?? needed(input, "topic"));
        const withChain = { ...shown, chain: shown.chain.map(inBrief) };
        return pageOfText(withChain, "reasoning", input);
      }
    }
  },
});

const knowledge = toolWithActions({
  name: "knowledge",
  description: "What is known, by topic. set appends unless replace is true. remember undoes forget.",
  effect: "destroys",
  actions: {
    get: ["topic"],
    set: ["topic", "text", "type", "tags", "module", "pinned", "replace", "reason", "ifVersion"],
    list: ["type", "module", "pinned"],
    history: ["topic"],
    forget: ["topic"],
    remember: ["topic"],
  },
  input: {
    topic: text,
    text,
    type: z.enum(KNOWLEDGE_TYPES).optional(),
    tags: texts,
    module: text,
    pinned: flag,
    replace: flag,
    reason: text,
    ifVersion: whole,
    ...paging,
  },
  async run({ knowledge }, input) {
    const { type, module, pinned } = input;
    const topic = (): string => needed(input, "topic");
    switch (input.action) {
      case "get":
        return pageOfText({ ...(await knowledge.get(topic())), archive: undefined }, "body", input);
      case "set": {
        const { id, version, similarTopics, redacted, problems } = await knowledge.set(
          topic(),
          input.text,
          input,
        );
        return { id, version, similarTopics, redacted, problems };
      }
      case "list":
        return page(
          input,
          (limit) => knowledge.list({ ...limit, type, module, pinned }),
          ({ id, type, stale, description, body }) => ({
            id,
            type,
            stale,
            summary: summaryOf(description || body),
          }),
        );
      case "history":
        return page(input, (limit) => knowledge.history(topic(), limit));
      case "forget":
        return knowledge.forget(topic());
      case "remember":
        return knowledge.remember(topic());
    }
  },
});

const search = tool({
  name: "search",
  description: "Search everything stored, with a plain question, an identifier or a path.",
  effect: "reads",
  input: {
    query: z.string(),
    kinds: texts.describe("knowledge, decision, pitfall, task, message, conversation, handoff"),
    since: text,
    ...paging,
  },
  run: (memory, { query, kinds, since, limit = 10, offset }) =>
    page({ limit, offset }, (size) =>
      memory.search(query, { ...size, kinds: kinds as SearchKind[] | undefined, since }),
    ),
});

export const MEMORY_TOOLS = [decisions, knowledge, search];
