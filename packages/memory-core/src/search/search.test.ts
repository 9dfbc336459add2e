import { appendFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { onPostgres } from "../engine.test-support.js";
import type { Memory } from "../memory.js";
import { Scene } from "../scene.test-support.js";
import type { SearchOptions } from "./types.js";

async function memoryWith(entries: Record<string, string>, scene = new Scene()) {
  const memory = await scene.open();
  for (const [topic, text] of Object.entries(entries)) await memory.knowledge.set(topic, text);
  return memory;
}

const found = async (memory: Memory, query: string, options?: SearchOptions) =>
  (await memory.search(query, options)).items.map(({ id }) => id);

const NOTES = {
  zh: "部署前先清理redis缓存",
  ja: "認証トークンを更新する",
  ko: "배포하기 전에 캐시를 비우고 빵이 있는지 본다",
  ticket: "OPS-42 is fixed",
  tickets: "OPS-7 took 42 days, OPS-8 only 42 hours",
  apostrophe: "We can’t retry a refund",
  path: "See src/lib/pay.ts and getUserName",
  map: "Prefer std::map in C++",
  c: "The driver is in C",
  shout: "Do NOT rebase",
  rounding: "Invoices are rounded half-even",
  accents: "Das Café in Zürich",
  database: "The best parts run on PostgreSQL, with authentication",
};

describe("a query", () => {
  it("finds words, identifiers and paths in any script", async () => {
    const memory = await memoryWith(NOTES);
    const expected = {
      缓存: "zh",
      redis: "zh",
      存: "zh",
      トークン: "ja",
      ﾄｰｸﾝ: "ja",
      認証: "ja",
      する: "ja",
      "캐시는 어떻게 비우나요?": "ko",
      빵을: "ko",
      "OPS-42": "ticket",
      "can't": "apostrophe",
      "lib/pay.ts": "path",
      "user name": "path",
      getusername: "path",
      "std::map": "map",
      "C++": "map",
      NOT: "shout",
      "cafe zurich": "accents",
      "how do we handle rounding on invoices?": "rounding",
      invioces: "rounding",
      ran: "database",
      postgres: "database",
      autentcation: "database",
    };
    const first: Record<string, unknown> = {};
    for (const query of Object.keys(expected)) [first[query]] = await found(memory, query);
    expect(first).toEqual(expected);
  });

  it("finds nothing when it is about something else", async () => {
    const memory = await memoryWith(NOTES);
    const unrelated = ["what is the weather in Paris?", "best recipe for chocolate cake", "今天天气怎么样"];
    for (const query of [...unrelated, '"', "*", ""])
      expect(await memory.search(query), query).toEqual({ items: [], total: 0 });
  });

  it("is never a syntax error, and finds the text that it is", async () => {
    const memory = await memoryWith({});
    const piece = fc.oneof(
      fc.constantFrom(...'" * ( ) ^ : - + # NEAR OR \0'.split(" ")),
      fc.string({ unit: "grapheme" }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece), async (pieces) => {
        const text = `${pieces.join("").slice(0, 200).toWellFormed()} marker`;
        await memory.knowledge.set("only", text.replaceAll("\0", " "), { replace: true });
        expect(await found(memory, text)).toEqual(["only"]);
      }),
      { numRuns: 40 },
    );
  });

  it("prefers the date that it names, however that is spelt", async () => {
    const memory = await memoryWith({ may: "Outage on 2023-05-08", june: "Outage on 8 June 2023" });
    expect(await found(memory, "outage on May 8, 2023")).toEqual(["may", "june"]);
    expect(await found(memory, "outage 2023-06-08")).toEqual(["june", "may"]);
  });

  it("may be a very long text", async () => {
    const memory = await memoryWith(NOTES);
    const words = Array.from({ length: 100_000 }, (_, index) => `filler${index}`);
    expect(await found(memory, `Round the invoices. ${words.join(" ")}`)).toEqual(["rounding"]);
  });
});

describe("the hits", () => {
  it("show the passage that matched, however far in", async () => {
    const memory = await memoryWith({
      long: `${"plain words ".repeat(500)}zanzibar${" and more".repeat(99)}`,
    });
    const [hit] = (await memory.search("zanzibar")).items;
    expect(hit?.snippet).toContain("zanzibar");
    expect(hit?.snippet.length).toBeLessThanOrEqual(301);
  });

  it("are of every kind, and can be narrowed by kind, age and number", async () => {
    const scene = new Scene();
    const memory = await memoryWith({ entry: "The kestrel service" }, scene);
    await memory.knowledge.addPitfall({ problem: "Kestrel hangs", solution: "Restart it" });
    await memory.decisions.log({ topic: "server", decision: "Keep it", reasoning: "Kestrel is fast" });
    await memory.tasks.add({ id: "t1", title: "Tune the server" });
    await memory.share.send({ to: "all", text: "kestrel is down" });
    expect((await memory.search("kestrel")).total).toBe(4);

    scene.now += 3 * 86_400_000;
    await memory.tasks.note("t1", "It was kestrel");
    const kinds = (await memory.search("kestrel")).items.map(({ kind }) => kind);
    expect(kinds.sort()).toEqual(["decision", "knowledge", "message", "pitfall", "task"]);
    expect(await found(memory, "kestrel", { since: "1d" })).toEqual(["t1"]);
    expect(await found(memory, "kestrel", { kinds: ["knowledge"] })).toEqual(["entry"]);
    expect(await memory.search("kestrel", { limit: 1 })).toMatchObject({ items: [{}], total: 5 });

    await memory.tasks.remove("t1");
    expect(await found(memory, "kestrel", { kinds: ["task"] })).toEqual([]);
  });

  it("put a superseded decision below its successor, and point to it", async () => {
    const memory = await memoryWith({});
    const old = await memory.decisions.log({
      topic: "redis cache",
      decision: "Redis cache",
      reasoning: "Redis",
    });
    await memory.search("redis");
    const next = await memory.decisions.log({
      topic: "memory",
      decision: "Keep it in the process",
      reasoning: "One cache less to run",
      supersedes: old.id,
    });
    expect((await memory.search("redis cache")).items).toMatchObject([
      { id: next.id },
      { id: old.id, supersededBy: next.id },
    ]);
  });

  it("follow hand edits, forgetting and remembering", async () => {
    const memory = await memoryWith({ birds: "A heron" });
    expect(await found(memory, "pelican")).toEqual([]);
    appendFileSync((await memory.knowledge.get("birds")).file as string, "A pelican\n");
    expect(await found(memory, "pelican")).toEqual(["birds"]);
    await memory.knowledge.forget("birds");
    expect(await found(memory, "pelican")).toEqual([]);
    await memory.knowledge.remember("birds");
    expect(await found(memory, "pelican")).toEqual(["birds"]);
  });

  it.skipIf(onPostgres)("take in the user's own entries, and other projects only when asked", async () => {
    const scene = new Scene();
    const env = { YD_MEMORY: undefined };
    const [here, there] = [await scene.open({ env }), await scene.open({ env, project: "other" })];
    await there.knowledge.set("mine", "I like tabs", { type: "user" });
    await there.knowledge.set("theirs", "No tabs");
    expect(await found(here, "tabs")).toEqual(["mine"]);
    const { items } = await here.search("tabs", { allProjects: true });
    expect(items.map(({ id, project }) => `${project} ${id}`).sort()).toEqual(["other theirs", "user mine"]);
  });
});
