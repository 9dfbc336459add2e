import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Yard, yd } from "./bench.js";
import { seededRandom } from "./shapes.js";

const SYLLABLES = "ba co de fi gu ha jo ke li mo nu pa qui ro sa te vi wo xa zu".split(" ");
const VOCABULARY_SIZE = 20_000;

/** Made-up prose whose words, like a real language's, are a few common ones and many rare ones. */
export function prose(random: () => number, words: number): string {
  const word = (): string => {
    const rank = Math.floor(VOCABULARY_SIZE ** random()) + SYLLABLES.length;
    return [...rank.toString(SYLLABLES.length)]
      .map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)])
      .join("");
  };
  return Array.from({ length: words }, (_, index) => word() + (index % 12 === 11 ? ".\n" : " "))
    .join("")
    .trim();
}

/** Adds the topics `topic-0` and so on. */
export function withEntries(yard: Yard, count: number): Yard {
  const random = seededRandom(count);
  const { file } = JSON.parse(yd(yard, ["knowledge", "set", "topic-0", prose(random, 80), "--json"]));
  for (let index = 1; index < count; index++) {
    writeFileSync(
      join(dirname(file), `project_topic-${index}.md`),
      `---\nname: topic-${index}\ntype: project\n---\n\n${prose(random, 80)}\n`,
    );
  }
  yd(yard, ["knowledge", "list", "--limit", "1"]);
  return yard;
}
