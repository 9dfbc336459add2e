import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { checkHistory } from "./checks/checks.js";
import { checkMarkdown } from "./checks/markdown.js";
import { checkIntegrity, checkRecovery } from "./checks/sqlite.js";
import { violationsIn } from "./checks/tally.js";
import { Product } from "./drivers.js";
import { type Evidence, replay } from "./replay.js";
import { Site } from "./site.js";
import { readStore } from "./store.js";

// The checker is shown a true history, and then that history as a faulty product would have left it.

const site = new Site();
let truth: Evidence;

/** Each line is one call. `TOKEN` stands for that of the latest claim. */
const SCRIPT = {
  addFirst: ["agent-a", "tasks add first First --files src/a/**", "task"],
  addSecond: ["agent-a", "tasks add second Second first", "task"],
  addParent: ["agent-a", "tasks add parent Parent", "task"],
  addChild: ["agent-a", "tasks add child Child --parent parent", "task"],
  claimBriefly: ["agent-b", "tasks claim first --lease 1ms", "task"],
  takeOver: ["agent-a", "tasks claim first", "task"],
  claimInVain: ["agent-b", "tasks claim first", "task"],
  renew: ["agent-a", "tasks renew first"],
  reserve: ["agent-b", "tasks reserve src/b/one.ts", "reservation"],
  reserveOther: ["agent-a", "tasks reserve src/c/one.ts", "reservation"],
  finishFirst: ["agent-a", "tasks done first --token TOKEN", "task"],
  claimSecond: ["agent-b", "tasks claim second", "task"],
  finishSecond: ["agent-b", "tasks done second", "task"],
  finishChild: ["agent-b", "tasks done child", "task"],
  finishParent: ["agent-b", "tasks done parent", "task"],
  learn: ["agent-a", "knowledge set topic one", "knowledge"],
  append: ["agent-b", "knowledge set topic two", "knowledge"],
  note: ["agent-a", "tasks note second Hello", "note"],
};

beforeAll(async () => {
  const agents = Object.fromEntries(
    ["agent-a", "agent-b"].map((name) => [name, new Product(site.start(["batch"], { YD_AGENT: name }))]),
  );
  const calls = [];
  let latest = "";
  for (const [verb, [agent, line, kind]] of Object.entries(SCRIPT)) {
    const token = line.includes("TOKEN") ? latest : undefined;
    const words = line.replace("TOKEN", latest).split(" ");
    const sentAt = Date.now();
    agents[agent].send(words);
    const outcome = await agents[agent].outcome();
    const effects = kind === undefined ? [] : [{ kind, ...effectOf(words) }];
    calls.push({ agent, verb, via: "batch", words, token, effects, sentAt, endedAt: Date.now(), outcome });
    latest = outcome.answer?.token ?? latest;
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  await Promise.all(Object.values(agents).map((agent) => agent.close()));
  truth = { calls, ...(await readStore(site)) };
});
afterAll(() => site.dispose());

function effectOf([group, verb, subject, text]: string[]) {
  if (verb === "reserve") return { fields: { glob: subject } };
  return group === "knowledge" ? { appends: text } : {};
}

/** A copy of the truth, with ways to reach its parts by their names in the script. */
function forgery() {
  const evidence = structuredClone(truth);
  const call = (name) => evidence.calls.find(({ verb }) => verb === name);
  const entry = (name) => evidence.journal.find(({ at }) => at >= call(name).sentAt);
  return { ...evidence, call, entry };
}

type Plant = (evidence: ReturnType<typeof forgery>) => unknown;

const FAULTS: [fault: string, invariant: string, plant: Plant][] = [
  [
    "a crash",
    "a call fails only if it is killed",
    ({ call }) => Object.assign(call("note"), { outcome: { is: "unanswered" } }),
  ],
  [
    "a lock-out",
    "a call fails only if it is killed",
    ({ call }) => Object.assign(call("claimInVain").outcome, { code: "STORE_BUSY" }),
  ],
  [
    "a write lost without trace",
    "an acknowledged write is stored",
    ({ journal, rows }) => rows.delete(`note ${journal.pop().record}`),
  ],
  [
    "an append that overwrites",
    "an acknowledged write is stored",
    ({ entry }) => Object.assign(entry("append").after, { body: "two" }),
  ],
  [
    "a second winner of a claim",
    "an acknowledged write is stored",
    ({ call }) => Object.assign(call("claimInVain"), { outcome: call("takeOver").outcome }),
  ],
  [
    "a refusal that wrote",
    "a refused write is not stored",
    ({ call }) => Object.assign(call("note"), { outcome: call("claimInVain").outcome }),
  ],
  [
    "a write made twice",
    "a write is stored whole and once, or not at all",
    ({ journal, entry }) =>
      journal.push({
        ...entry("note"),
        record: "again",
        seq: journal.length + 1,
        operation: journal.length + 1,
      }),
  ],
  [
    "half of a killed write",
    "a write is stored whole and once, or not at all",
    ({ call }) =>
      Object.assign(call("addFirst"), {
        fault: "kill",
        outcome: { is: "unanswered" },
        effects: [{ kind: "task" }, { kind: "dependency" }],
      }),
  ],
  ["a write from nowhere", "nothing is stored that no one asked for", ({ calls }) => calls.pop()],
  [
    "the takeover of a live claim",
    "a task has one live claim at a time",
    ({ entry }) => Object.assign(entry("claimBriefly").after, { leaseMs: 60_000 }),
  ],
  [
    "a stranger finishing a claimed task",
    "a claimed task is changed only by its holder",
    ({ entry }) => Object.assign(entry("finishSecond"), { agent: "agent-a" }),
  ],
  [
    "an old token being taken",
    "an old token changes nothing",
    ({ call }) => Object.assign(call("finishFirst"), { token: call("claimBriefly").outcome.answer.token }),
  ],
  [
    "a lost renewal",
    "a lease lasts as long as its holder was told",
    ({ rows, entry }) =>
      Object.assign(rows.get("task first"), { leaseExpiresAt: entry("takeOver").after.leaseExpiresAt }),
  ],
  [
    "a reservation of a claim's file",
    "live reservations do not overlap",
    ({ entry }) => Object.assign(entry("reserve").after, { glob: "src/a/two.ts" }),
  ],
  [
    "two reservations of one file",
    "live reservations do not overlap",
    ({ entry }) => Object.assign(entry("reserveOther").after, { glob: "src/b/**" }),
  ],
  [
    "a task done before its dependency",
    "no task is done before what it waits for",
    ({ entry }) => Object.assign(entry("finishFirst").after, { status: "failed" }),
  ],
  [
    "a parent done before its child",
    "no task is done before what it waits for",
    ({ entry }) => Object.assign(entry("finishChild").after, { status: "failed" }),
  ],
  [
    "a claim of a blocked task",
    "no task is claimed before what it waits for",
    ({ entry }) => Object.assign(entry("finishFirst").after, { status: "failed" }),
  ],
  [
    "a task left blocked",
    "a task is held back only by what it waits for",
    ({ rows }) => Object.assign(rows.get("task second"), { waitsOnDependency: 1 }),
  ],
  [
    "a gap in the journal",
    "each journal entry follows from the last",
    ({ journal, entry }) => journal.splice(journal.indexOf(entry("reserve")), 1),
  ],
  [
    "a change made from a stale read",
    "each journal entry follows from the last",
    ({ entry }) => Object.assign(entry("finishFirst").before, { status: "open" }),
  ],
  [
    "a change that the journal lacks",
    "the journal replays to the same rows",
    ({ rows }) => Object.assign(rows.get("task first"), { title: "Other" }),
  ],
  [
    "a lost row",
    "the journal replays to the same rows",
    ({ rows }) => rows.delete("dependency second first"),
  ],
];

it("finds nothing wrong with the true history", () => {
  expect(violationsIn(checkHistory(replay(truth)))).toEqual([]);
});

it.each(FAULTS)("catches %s", (_, invariant, plant) => {
  const forged = forgery();
  plant(forged);
  expect(checkHistory(replay(forged)).find((tally) => tally.invariant === invariant).violations).not.toEqual(
    [],
  );
});

it("has a planted fault for every invariant", () => {
  const invariants = checkHistory(replay(truth)).map(({ invariant }) => invariant);
  expect(new Set(FAULTS.map(([, invariant]) => invariant))).toEqual(new Set(invariants));
});

it("does not pass a run in which nothing happened", () => {
  const tallies = checkHistory(replay({ calls: [], journal: [], rows: new Map() }));
  expect(violationsIn(tallies)).toEqual(tallies.map(({ invariant }) => `${invariant}: nothing was checked`));
});

it.each([
  ["lacks an append", { body: "one\n\ntwo\n\nthree" }],
  ["outlasts its entry", { state: "forgotten" }],
  ["is missing", { name: "other" }],
])("catches a Markdown file that %s", (_, change) => {
  const forged = forgery();
  Object.assign(forged.rows.get("knowledge topic"), change);

  expect(violationsIn([checkMarkdown(site.memory, truth)])).toEqual([]);
  expect(checkMarkdown(site.memory, forged).violations).not.toEqual([]);
});

it("catches an index that disagrees with its table", () => {
  const file = join(site.root, "unsound.db");
  const database = new DatabaseSync(site.storeFile);
  database.exec("pragma wal_checkpoint(truncate)");
  const { rootpage } = database
    .prepare("select rootpage from sqlite_schema where name = 'tasks_by_status'")
    .get();
  const { page_size: pageSize } = database.prepare("pragma page_size").get();
  database.close();
  const bytes = readFileSync(site.storeFile);
  bytes.write("gone", bytes.indexOf("done", (rootpage - 1) * pageSize));
  writeFileSync(file, bytes);

  expect(checkIntegrity(site.storeFile).violations).toEqual([]);
  expect(checkIntegrity(file).violations).not.toEqual([]);
});

it("catches backups that lack the last write", async () => {
  const log = join(`${site.storeFile}.backups`, "latest.log");
  writeFileSync(log, readFileSync(log, "utf8").replace(/.*\n$/, ""));

  expect((await checkRecovery(site, truth)).violations).toContain(`entry ${truth.journal.length} differs`);
});
