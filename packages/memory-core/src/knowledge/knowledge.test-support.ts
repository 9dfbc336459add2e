import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Scene } from "../scene.test-support.js";

/** Put together here, so that no scanner takes it for a real one. */
export const SECRET = `ghp_${"aB3dE6gH9".repeat(4)}`;

/** An open memory, and a person's hands on its files. */
export async function knowledgeScene() {
  const scene = new Scene();
  scene.now = Date.now() - 60_000;
  const memory = await scene.open();
  const path = (name: string) => join(scene.memoryFolder, name);
  const read = (name: string) => readFileSync(path(name), "utf8");
  const write = (name: string, text: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  return {
    scene,
    memory,
    knowledge: memory.knowledge,
    path,
    read,
    write,
    edit: (name: string, from: string, to: string) => write(name, read(name).replace(from, to)),
    body: async (topic: string) => (await memory.knowledge.get(topic)).body,
    topics: async () => (await memory.knowledge.list()).items.map(({ id }) => id).sort(),
    filesHolding: (text: string) =>
      readdirSync(scene.memoryFolder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
        .map(({ name }) => name),
  };
}
