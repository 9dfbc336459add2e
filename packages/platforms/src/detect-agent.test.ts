import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { detectAgent } from "./detect-agent.js";
import { psProcesses, systemProcesses } from "./processes.js";

const folder = mkdtempSync(join(tmpdir(), "agents-"));
afterAll(() => rmSync(folder, { recursive: true }));

// Runs its arguments as a child, or with none prints its pid and waits for its input to close.
const RELAY = `const [program, ...args] = process.argv.slice(2);
if (program) require("node:child_process").spawn(program, args, { stdio: "inherit" });
else { console.log(process.pid); process.stdin.resume(); }`;

function script(path: string) {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, RELAY);
  return [process.execPath, "--no-warnings", file];
}

function shellNamed(name: string) {
  const file = join(mkdtempSync(join(folder, "bin-")), name);
  symlinkSync("/bin/sh", file);
  // The `exit` keeps the shell from replacing itself with its child.
  return [file, "-c", '"$@"; exit', "sh"];
}

/** Starts each command as the child of the one before, and under them all a caller. */
async function start(...commands: string[][]) {
  const [program, ...args] = [...commands, script("caller.js")].flat();
  const child = spawn(program, args, { cwd: folder, env: { HOME: folder } });
  onTestFinished(async () => {
    child.stdin.end();
    await once(child, "close");
  });
  const [output] = await once(child.stdout, "data");
  return { outermost: child.pid, pid: Number(output) };
}

describe
  .skipIf(process.platform === "win32")
  .for([["the system's table", systemProcesses], ...(existsSync("/bin/ps") ? [["ps", psProcesses]] : [])])(
  "detectAgent among real processes, through %s",
  ([, table]) => {
    const env = { CLAUDECODE: "1" };

    it("finds the agent through any depth of shells", async () => {
      const { outermost, pid } = await start(shellNamed("claude"), shellNamed("sh"), shellNamed("a) b"));
      expect(detectAgent({ env, pid }, table)).toEqual({
        platform: "claude-code",
        name: expect.stringMatching(`^claude-code-${outermost}\\b`),
        pid: outermost,
      });
    });

    it.each([
      ["Application Support/bin/gemini", "gemini-cli"],
      ["node_modules/@anthropic-ai/claude-code/cli.js", "claude-code"],
      ["bin/amp", "amp"],
    ])("recognises node running %s", async (path, platform) => {
      const { outermost, pid } = await start(script(`support/${path}`));
      expect(detectAgent({ env, pid }, table)).toMatchObject({ platform, pid: outermost });
    });

    it("takes the nearest of nested agents, whatever variables were inherited", async () => {
      const { outermost, pid } = await start(shellNamed("claude"), shellNamed("codex"), shellNamed("sh"));
      const agent = detectAgent({ env: { ...env, CLAUDE_PID: String(outermost) }, pid }, table);
      expect(agent?.platform).toBe("codex");
      expect(agent?.pid).not.toBe(outermost);
    });
  },
);

describe("detectAgent in a sandbox", () => {
  /** Our process is the last of `commands`, whose pids count from 1. */
  function detect(env: Record<string, string>, commands = ["bwrap", "sh -c codex", "yd"], scope = "box") {
    const table = commands.map((command, n) => ({ pid: n + 1, parent: n, argv: command.split(" ") }));
    return detectAgent({ env, pid: table.length }, () => ({
      find: (pid) => table[pid - 1],
      scope: () => scope,
    }));
  }

  it.each([
    [{ CLAUDECODE: "1", CLAUDE_PID: "48213", CLAUDE_CODE_SESSION_ID: "abc" }, "claude-code-48213", 48213],
    [{ CLAUDE_PID: "7", CLAUDE_CODE_SESSION_ID: "abc" }, "claude-code-abc", null],
    [{ CLAUDE_PID: "2", CLAUDE_CODE_SESSION_ID: "abc" }, "claude-code-abc", null],
    [{ CLAUDECODE: "1", CLAUDE_PID: "soon" }, "claude-code", null],
    [{ CLAUDECODE: "1", AMP_CURRENT_THREAD_ID: "T-0199-1234abcd" }, "amp-1234abcd", null],
    [{ CLAUDE_PID: "48213", CODEX_THREAD_ID: "child", CODEX_SESSION_ID: "root" }, "codex-root", null],
    [{ GEMINI_CLI: "1" }, "gemini-cli", null],
  ])("names %j from its variables", (env, name, pid) => {
    expect(detect(env)).toMatchObject({ name, pid });
  });

  it("tells apart agents with the same small pid in two containers", () => {
    const names = ["one", "two"].map((scope) => detect({ GEMINI_CLI: "1" }, ["gemini", "yd"], scope)?.name);
    expect(names).toEqual(["gemini-cli-1-one", "gemini-cli-1-two"]);
  });
});

it("looks at no process when no marker is set", () => {
  const readProcesses = () => expect.unreachable();
  expect(
    detectAgent({ env: { CLAUDECODE: "", CLINE_ACTIVE: "false" }, pid: 1 }, readProcesses),
  ).toBeUndefined();
});

it("knows an inner agent under another name by its pid variable", () => {
  const table = [
    { pid: 900, parent: 0, argv: ["codex"] },
    { pid: 901, parent: 900, argv: ["/versions/2.1.0"] },
    { pid: 902, parent: 901, argv: ["yd"] },
  ];
  const processes = { find: (pid: number) => table[pid - 900], scope: () => "box" };
  const env = { CODEX_CI: "1", CLAUDE_PID: "901" };
  expect(detectAgent({ env, pid: 902 }, () => processes)?.name).toBe("claude-code-901");
});
