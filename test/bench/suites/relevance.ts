import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Suite } from "../bench.js";
import { Batch } from "../live.js";
import { table, thousands } from "../report.js";

interface Document {
  id: string;
  group: string;
  text: string;
  date?: string;
}

interface Question {
  group: string;
  query: string;
  relevant: string[];
}

/** Scores each folder under `--search-sets` that holds a `corpus.jsonl` and a `queries.jsonl`. */
export const relevance: Suite = {
  name: "relevance",
  async run(bench) {
    const { searchSets } = bench.options;
    if (searchSets === undefined) return console.log("\nRelevance is scored only with --search-sets FOLDER.");
    const sets = readdirSync(searchSets).filter((name) => existsSync(join(searchSets, name, "corpus.jsonl")));
    if (sets.length === 0) throw new Error(`No folder in ${searchSets} holds a corpus.jsonl.`);
    const rows = [];
    for (const name of sets) rows.push([name, ...(await scoreSet(bench, join(searchSets, name)))]);
    table("Search relevance", ["Set", "Queries", "R@5", "MRR@10"], rows);
  },
};

function records<Record>(file: string): Record[] {
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line));
}

function entryText({ text, date }: Document): string {
  if (date === undefined) return text;
  const day = new Date(date.slice(0, 10)).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return `${day}\n${text}`;
}

/** Each group is searched in a fresh memory, with one entry for each document. */
async function scoreSet(bench: Bench, folder: string): Promise<string[]> {
  const corpus = records<Document>(join(folder, "corpus.jsonl"));
  const questions = records<Question>(join(folder, "queries.jsonl"));
  let recall = 0;
  let reciprocalRank = 0;
  for (const name of new Set(questions.map(({ group }) => group))) {
    const batch = new Batch(bench.yard());
    try {
      for (const document of corpus.filter(({ group }) => group === name))
        await batch.ask("knowledge", "set", "--", document.id, entryText(document));
      for (const { query, relevant } of questions.filter(({ group }) => group === name)) {
        const { items } = await batch.ask<{ items: { id: string }[] }>("knowledge", "search", "--", query);
        const isRelevant = items.map(({ id }) => relevant.includes(id));
        recall += isRelevant.slice(0, 5).filter(Boolean).length / new Set(relevant).size;
        if (isRelevant.includes(true)) reciprocalRank += 1 / (isRelevant.indexOf(true) + 1);
      }
    } finally {
      await batch.close();
    }
  }
  const percent = (sum: number): string => ((100 * sum) / questions.length).toFixed(1);
  return [thousands(questions.length), percent(recall), percent(reciprocalRank)];
}
