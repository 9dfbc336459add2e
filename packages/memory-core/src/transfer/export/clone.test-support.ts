import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { YardmasterError } from "../../errors.js";
import type { Memory } from "../../memory.js";
import type { Scene } from "../../scene.test-support.js";

/** A memory and a workspace of its own, on the scene's clock. */
export function openClone(scene: Scene, name: string): Promise<Memory> {
  const env = { YD_MEMORY: join(scene.root, `memory-${name}`) };
  return scene.open({ cwd: scene.folder(name), agent: `agent-${name}`, env });
}

export async function exported(memory: Memory): Promise<string> {
  const pieces: string[] = [];
  await memory.export((text) => pieces.push(text));
  return pieces.join("");
}

export function saved(scene: Scene, text: string): string {
  const file = join(scene.root, "export.jsonl");
  writeFileSync(file, text);
  return file;
}

type Verb = (memory: Memory, id: string, other: string, text: string) => Promise<unknown>;

const VERBS = {
  add: (memory, id, _, title) => memory.tasks.add({ id, title }),
  link: (memory, id, other) => memory.tasks.addDependencies(id, [other]),
  unlink: (memory, id, other) => memory.tasks.removeDependencies(id, [other]),
  move: (memory, id, parent) => memory.tasks.edit(id, { parent }),
  describe: (memory, id, _, body) => memory.tasks.edit(id, { body }),
  claim: (memory, id) => memory.tasks.claim(id),
  done: (memory, id, _, result) => memory.tasks.done(id, { result }),
  cancel: (memory, id) => memory.tasks.cancel(id),
  reopen: (memory, id) => memory.tasks.reopen(id),
  defer: (memory, id) => memory.tasks.defer(id),
  remove: (memory, id) => memory.tasks.remove(id),
  note: (memory, id, _, text) => memory.tasks.note(id, text),
  decide: (memory, topic, _, decision) => memory.decisions.log({ topic, decision, reasoning: "why" }),
  learn: (memory, id, _, text) => memory.knowledge.set(id < "c" ? "x" : "y", text),
  rewrite: (memory, _, __, text) => memory.knowledge.set("x", text, { replace: true }),
  forget: (memory) => memory.knowledge.forget("x"),
  purge: (memory) => memory.knowledge.forget("y", { purge: true }),
} satisfies Record<string, Verb>;

const id = fc.constantFrom("a", "b", "c", "d");
const text = fc.oneof(
  fc.constantFrom("one", "- two", "three\n\nfour", "\u2028é𝄞"),
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 6 }),
);
export const steps = fc.array(
  fc.tuple(fc.constantFrom(...(Object.keys(VERBS) as (keyof typeof VERBS)[])), id, id, text),
  { maxLength: 14, size: "max" },
);
export const START = [..."abc"].map((name) => ["add", name, name, name] as const);

/** Takes the steps that the rules allow. */
export async function play(
  scene: Scene,
  memory: Memory,
  list: readonly (readonly [keyof typeof VERBS, string, string, string])[],
): Promise<void> {
  for (const [verb, one, other, words] of list) {
    scene.now += 1000;
    try {
      await (VERBS[verb] as Verb)(memory, one, other, words);
    } catch (error) {
      if (!(error instanceof YardmasterError)) throw error;
    }
  }
}
