import { runGit } from "../../git/run-git.js";
import { mention } from "../../input/listing.js";
import { findWorkTree } from "../../project/git-layout.js";
import { redactSecrets } from "../../secrets/redact.js";
import type { Setting } from "../../session.js";
import type { Section } from "./fit.js";
import { inline } from "./wording.js";

export async function gitSection({ workspace, env }: Setting): Promise<Section> {
  const section: Section = { title: "Git", items: [], first: 3, more: "git status" };
  if (findWorkTree(workspace.path) === undefined) return section;
  const ask = async (...args: string[]): Promise<string> =>
    (await runGit(args, { cwd: workspace.path, env, userConfig: true, accept: [128] })).stdout.toString();
  try {
    const [status, log] = await Promise.all([
      ask("status", "--porcelain", "--branch", "--no-renames", "-z"),
      ask("log", "-3", "--no-show-signature", "--format=%h %s"),
    ]);
    const [branch = "", ...changes] = status.split("\0").filter(Boolean);
    const commits = log
      .split("\n")
      .filter(Boolean)
      .map((line) => inline(redactSecrets(line).text, 25));
    const items = [
      branch && `- Branch: ${inline(branch.slice(3))}`,
      changes.length > 0 && `- Uncommitted: ${inline(mention(changes.map((line) => line.slice(3))), 100)}`,
      commits.length > 0 && `- Latest commits: ${commits.join("; ")}`,
    ];
    return { ...section, items: items.filter((item) => typeof item === "string" && item !== "") as string[] };
  } catch (error) {
    return { ...section, items: [`- Unknown: ${inline((error as Error).message)}`] };
  }
}
