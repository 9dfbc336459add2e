import type { Request } from "../record.js";
import { AGENTS, type Move, type Turn } from "./move.js";

/** Everyone writes to the same few topics, which give way to new ones before they grow long. */
function topicFor({ random, number }: Turn): string {
  return `topic-${Math.floor(number / 1000) + random.below(3)}`;
}

function send({ agent, random, mark }: Turn): Request {
  const to = random.pick([...AGENTS, "all"]);
  return {
    words: ["share", "send", to, mark],
    tool: { name: "share", arguments: { action: "send", to, text: mark } },
    effects: [{ kind: "message", fields: { sender: agent, recipient: to, text: mark } }],
  };
}

function ack({ agent, random, inbox }: Turn): Request | undefined {
  if (inbox.length === 0) return undefined;
  const id = random.pick(inbox);
  return {
    words: ["share", "ack", id],
    tool: { name: "share", arguments: { action: "ack", ids: [id] } },
    effects: [{ kind: "receipt", record: `${id} ${agent}`, already: [{}] }],
  };
}

function writeState({ random, mark, scratchFile }: Turn): Request {
  const owner = random.pick(AGENTS);
  return {
    words: ["share", "write", owner, scratchFile],
    file: { path: scratchFile, content: mark },
    tool: { name: "share", arguments: { action: "write", agent: owner, text: mark } },
    effects: [{ kind: "state", record: owner, fields: { content: mark } }],
  };
}

function decide(turn: Turn): Request {
  const fields = { topic: topicFor(turn), decision: turn.mark, reasoning: "It was measured." };
  return {
    words: ["decision", "log", ...Object.values(fields)],
    tool: { name: "decisions", arguments: { action: "log", ...fields } },
    effects: [{ kind: "decision", fields }],
  };
}

function append(turn: Turn): Request {
  const topic = topicFor(turn);
  return {
    words: ["knowledge", "set", topic, turn.mark],
    tool: { name: "knowledge", arguments: { action: "set", topic, text: turn.mark } },
    effects: [{ kind: "knowledge", record: topic, fields: { state: "active" }, appends: turn.mark }],
  };
}

function pitfall({ mark }: Turn): Request {
  return {
    words: ["knowledge", "pitfall", mark, `Avoid ${mark}`],
    effects: [{ kind: "pitfall", fields: { description: mark, body: `Avoid ${mark}` } }],
  };
}

function shelving(action: "forget" | "remember"): Move["request"] {
  return (turn) => {
    const topic = topicFor(turn);
    const fields = { state: action === "forget" ? "forgotten" : "active" };
    return {
      words: ["knowledge", "forget", topic, ...(action === "remember" ? ["--undo"] : [])],
      tool: { name: "knowledge", arguments: { action, topic } },
      effects: [{ kind: "knowledge", record: topic, fields, already: [fields] }],
    };
  };
}

function checkpoint({ mark }: Turn): Request {
  return {
    words: ["checkpoint", "save", mark],
    tool: { name: "checkpoints", arguments: { action: "save", label: mark } },
    effects: [{ kind: "checkpoint", fields: { label: mark } }],
  };
}

export const MEMORY_MOVES: Record<string, Move> = {
  send: { weight: 5, request: send },
  ack: { weight: 3, request: ack },
  "share write": { weight: 3, request: writeState },
  decision: { weight: 3, request: decide },
  "knowledge set": { weight: 4, request: append },
  pitfall: { weight: 0.4, request: pitfall },
  forget: { weight: 0.3, request: shelving("forget") },
  "forget --undo": { weight: 0.3, request: shelving("remember") },
  checkpoint: { weight: 0.05, request: checkpoint },
  upkeep: { weight: 0.02, request: () => ({ words: ["optimize", "maintain"], effects: "any" }) },
};
