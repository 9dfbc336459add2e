import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { builtCommand, REPOSITORY } from "../support/built.js";
import { outcomeOf, Sandbox } from "../support/sandbox.js";

// Blocks marked `sh` or `ts` are run, a page at a time. Those marked `console` need more than a test has.

const { bin } = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
const pages = [
  ...readdirSync(REPOSITORY),
  ...readdirSync(join(REPOSITORY, "docs")).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, text: readFileSync(join(REPOSITORY, name), "utf8") }));

const blocksOf = (text: string, language: string) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code ?? "");

const runnable = pages.filter(({ text }) => /^```(sh|ts)$/m.test(text));

it.each(runnable)("the examples in $name run", async ({ text }) => {
  const box = new Sandbox();
  box.repository();
  box.write("../home/.gitconfig", "[user]\nname = test\nemail = test@example.com\n");
  mkdirSync(box.path("../node_modules/.bin"), { recursive: true });
  symlinkSync(REPOSITORY, box.path("../node_modules/yardmaster"));
  for (const name of Object.keys(bin))
    symlinkSync(builtCommand(name), box.path("../node_modules/.bin", name));
  const env = { PATH: `${box.path("../node_modules/.bin")}:${box.env.PATH}` };
  const succeed = async (program: string, ...words: string[]) => {
    const child = box.spawn(program, words, { env });
    child.stdin.end();
    const { status, stdout, stderr } = await outcomeOf(child);
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).not.toContain('{"error"');
  };

  await succeed("sh", "-e", box.write("../examples.sh", blocksOf(text, "sh").join("\n")));
  for (const code of blocksOf(text, "ts")) {
    const options = ["--strict", "--module", "nodenext", "--target", "es2022"];
    await succeed(join(REPOSITORY, "node_modules/.bin/tsc"), ...options, box.write("../example.mts", code));
    await succeed(process.execPath, "../example.mjs");
  }
});

const anchorsOf = (path: string) =>
  [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading = ""]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );

it("links only to pages and headings that exist", () => {
  const broken = pages.flatMap(({ name, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, target, anchor]) => {
        const path = target ? join(REPOSITORY, name, "..", target) : join(REPOSITORY, name);
        return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
      })
      .map(([link]) => `${name}: ${link}`),
  );
  expect(broken).toEqual([]);
});
