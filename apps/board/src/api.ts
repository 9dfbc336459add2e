import type { Memory } from "@yardmaster/memory-core";

/** All that the page can ask: each is one call to the core, and none changes a record. */
export const READS = {
  graph: (memory: Memory) => memory.tasks.graph(),
  timeline: (memory: Memory) => memory.tasks.timeline(),
  task: (memory: Memory, id: string) => memory.tasks.show(id),
  log: (memory: Memory, id: string) => memory.tasks.log(id, { limit: 3 }),
  who: (memory: Memory) => memory.share.who(),
  messages: (memory: Memory) => memory.share.messages({ limit: 50 }),
  search: (memory: Memory, query: string) => memory.search(query, { limit: 30 }),
  topics: (memory: Memory) => memory.knowledge.list(),
  topic: (memory: Memory, topic: string) => memory.knowledge.get(topic),
  history: (memory: Memory, topic: string) => memory.knowledge.history(topic),
  decisions: (memory: Memory) => memory.decisions.list({ inForce: true }),
  decision: (memory: Memory, id: string) => memory.decisions.show(id),
  handoffs: (memory: Memory) => memory.handoffs.list(),
  handoff: (memory: Memory, id: string) => memory.handoffs.resume(id),
  checkpoints: (memory: Memory) => memory.checkpoints.list(),
  diff: (memory: Memory, id: string) => memory.checkpoints.diff(id),
} satisfies Record<string, (memory: Memory, ...words: string[]) => Promise<unknown>>;

export type Reads = typeof READS;
export type Answer<Name extends keyof Reads> = Awaited<ReturnType<Reads[Name]>>;
