import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { DocumentRecord } from "../documents/records.js";
import { BLANK, findDocument, PURGE, reviseDocument } from "../documents/rows.js";
import { localFolder } from "../project/memory-folder.js";
import { Scene } from "../scene.test-support.js";
import { Connection } from "../store/sqlite/connection.js";

async function indexed() {
  const scene = new Scene();
  const memory = await scene.open();
  await memory.knowledge.set("kept", "A heron");
  await memory.knowledge.set("private", "The word is xylograph");
  await memory.search("heron");
  const folder = localFolder(scene.memoryFolder);
  const holdsWord = () =>
    readdirSync(folder).some(
      (name) => name.startsWith("search.db") && readFileSync(join(folder, name)).includes("xylograph"),
    );
  return { scene, memory, file: join(folder, "search.db"), holdsWord };
}

it.each([
  ["deleted", (file: string) => rmSync(file)],
  ["overwritten", (file: string) => writeFileSync(file, "not a database, ".repeat(500))],
  ["damaged within", (file: string) => writeFileSync(file, readFileSync(file).fill(0xff, 8192))],
])("rebuilds an index that was %s", async (_, harm) => {
  const { scene, memory, file } = await indexed();
  await memory.close();
  const connection = new Connection(file);
  connection.emptyLog();
  connection.close();
  harm(file);
  expect((await (await scene.open()).search("heron")).items).toMatchObject([{ id: "kept" }]);
});

it("keeps no trace of purged words, even those of an earlier version", async () => {
  const { memory, holdsWord } = await indexed();
  await memory.knowledge.set("private", "Nothing here", { replace: true });
  await memory.search("heron");
  expect(holdsWord()).toBe(true);
  await memory.knowledge.forget("private", { purge: true });
  expect(holdsWord()).toBe(false);
  expect((await memory.search("heron")).total).toBe(1);
});

it("obeys a purge that another machine journalled", async () => {
  const { scene, memory, holdsWord } = await indexed();
  await (await scene.session()).write(async (tx) => {
    const document = (await findDocument(tx, "knowledge", "private")) as DocumentRecord;
    return reviseDocument(tx, PURGE, document, { ...BLANK, state: "forgotten", purgedAt: tx.now });
  });
  expect(holdsWord()).toBe(true);
  expect((await memory.search("xylograph")).total).toBe(0);
  expect(holdsWord()).toBe(false);
});
