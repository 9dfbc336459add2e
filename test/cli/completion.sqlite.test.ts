import { expect, it } from "vitest";
import { COMMAND_IDS } from "../../apps/cli/src/catalogue.js";
import { outcomeOf, Sandbox } from "../support/sandbox.js";

/** What bash offers at the end of each line. A line is given as bash splits it, with `=` as a word. */
async function offered(lines) {
  const box = new Sandbox();
  box.write("yd.bash", (await box.run(["completion", "bash"])).stdout);
  const tabs = lines.map((line) => `tab '${line.split(" ").join("' '")}'`);
  const script = `set -u; source ./yd.bash
    tab() {
      COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
      [[ $(complete -p "\${1##*/}") =~ -F\\ ([^ ]+) ]] && "\${BASH_REMATCH[1]}" "$1"
      echo "\${COMPREPLY[*]-}"
    }
    ${tabs.join("\n")}`;
  const { stdout, stderr } = await outcomeOf(box.spawn("bash", [box.write("tabs.bash", script)]));
  expect(stderr).toBe("");
  return stdout.split("\n").slice(0, -1);
}

it("completes verbs, flags and choices in bash", async () => {
  const expected = {
    "yd ta": "tasks",
    "agent-tasks cl": "claim",
    "/usr/bin/agent-tasks dep ": "add rm",
    "yd --agent tasks --json share se": "send search",
    "agent-tasks claim api --l": "--lease --label",
    "agent-context --b": "--budget",
    "agent-context briefing --b": "--budget",
    "agent-checkpoint restore latest --only ": "files memory",
    "agent-checkpoint restore --only =": "files memory",
    "agent-checkpoint restore --only = m": "memory",
    "agent-checkpoint restore --only = files --d": "--dry-run",
    "agent-tasks list --status open,c": "open,claimed open,cancelled",
    "agent-context search --kind kn": "knowledge",
    "yd install codex gem": "gemini-cli",
    "yd completion z": "zsh",
    "yd demo --a": "--agent",
    // With no offer, bash completes file names.
    "agent-tasks apply ": "",
    "agent-context save --session ": "",
    "agent-tasks run -- claude --j": "",
    "agent-tasks add $(exit) * --pri": "--priority",
  };
  expect(await offered(Object.keys(expected))).toEqual(Object.values(expected));
});

it("offers every verb", async () => {
  const words = COMMAND_IDS.map((id) => id.split("/"));
  const offers = await offered(words.map((path) => ["yd", ...path.slice(0, -1), ""].join(" ")));
  expect(words.filter((path, at) => !offers[at].split(" ").includes(path.at(-1)))).toEqual([]);
});

it("names the shells when it is given another", async () => {
  const { status, stderr } = await new Sandbox().run(["completion", "tcsh"]);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("bash, zsh, fish") });
});
