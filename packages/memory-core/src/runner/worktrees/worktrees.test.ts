import { describe, expect, it } from "vitest";
import { refusal } from "../../tasks/fixture.test-support.js";
import { inRepository } from "./repository.test-support.js";

/** Holds the tasks `a` and `b` until both have started, so that neither has the other's work. */
const MEET = 'touch "$ROOT/$YD_TASK"; until [ -e "$ROOT/a" ] && [ -e "$ROOT/b" ]; do sleep 0.02; done';

describe("the user's checkout", () => {
  it("keeps its branch, index and files, however dirty", async () => {
    const { sh, run, filesOn } = await inRepository({ t: {} });
    sh("echo staged > shared; git add shared; echo unstaged > shared; echo mine > new");
    const state = "cat .git/HEAD shared new; git rev-parse main; cksum .git/index; ls -A";
    const before = sh(state);
    expect((await run("grep first shared; echo task | tee shared new")).succeeded).toBe(true);
    expect(sh(state)).toBe(before);
    expect(filesOn()).toEqual(["new", "shared"]);
  });

  it.each(["main", "Main", "side"])("is never the integration branch: %s", async (branch) => {
    const { sh, run, tasks } = await inRepository({ t: {} });
    sh("git worktree add ../side");
    expect((await refusal(run("touch x", { worktrees: { branch } }))).code).toBe("WORKSPACE_BUSY");
    expect((await tasks.show("t")).ready).toBe(true);
  });

  it("gets no commit on a branch that the command switched to", async () => {
    const { sh, run, filesOn } = await inRepository({ t: {} });
    sh("git branch mine");
    await run("git checkout mine; touch work");
    expect([filesOn("mine"), filesOn()]).toEqual([["shared"], ["shared", "work"]]);
  });
});

describe("preparing", () => {
  it("starts --branch from --base, and refuses bad ones", async () => {
    const { sh, run, filesOn } = await inRepository({ t: {} });
    sh("git tag old; git mv shared moved; git commit -m Move");
    for (const worktrees of [{ base: "nowhere" }, { branch: "a..b" }, { branch: "-x" }])
      expect((await refusal(run("true", { worktrees }))).message).toContain(Object.values(worktrees)[0]);
    await run("touch work", { worktrees: { base: "old", branch: "out" } });
    expect(filesOn("out")).toEqual(["shared", "work"]);
  });

  it("commits only those of the set-up's files that the command changed", async () => {
    const { sh, run, filesOn } = await inRepository({ t: {} });
    const setup = "touch cache lock; echo local > shared";
    await run("test -e cache; grep local shared; echo new > lock", { worktrees: { setup } });
    expect(filesOn()).toEqual(["lock", "shared"]);
    expect(sh("git show yd/integration:shared")).toBe("first");
  });

  it("fails the task, without running it, if the set-up fails", async () => {
    const { sh, run } = await inRepository({ t: {} });
    const { failed } = await run('touch "$ROOT/ran"', { worktrees: { setup: "false" } });
    expect(failed[0]?.cause).toContain("set-up");
    expect(sh("ls ..")).not.toContain("ran");
  });

  it.each([
    "echo more >> .env",
    "git add -A",
    "git add -A; git commit -m All",
    "git add -A; git commit -m All; false",
  ])("keeps copied files out of every commit after: %s", async (script) => {
    const { sh, run } = await inRepository({ t: {} });
    sh("echo private > .env");
    await run(`grep private .env; touch work; ${script}`, { worktrees: { copy: [".env"] } });
    expect(sh("git log --all --format= --name-only | sort -u")).toBe("shared\nwork");
  });

  it("brings in a dependency that was done by hand on another branch", async () => {
    const { sh, run, tasks, filesOn } = await inRepository({ hand: {}, t: { dependsOn: ["hand"] } });
    sh("git checkout -b side; touch hand; git add hand; git commit -m Hand");
    await tasks.done("hand");
    sh("git checkout main");
    await run("cp hand work");
    expect(filesOn()).toEqual(["hand", "shared", "work"]);
  });
});

describe("landing", () => {
  it("keeps a command's own commits, and adds what it left", async () => {
    const { sh, run, tasks, filesOn } = await inRepository({ t: { title: "Work" } });
    await run(
      "mkdir d; touch d/own; git add d; git commit -m Own; rm -r d shared; mkdir shared; touch d shared/in",
    );
    expect(sh("git log --format=%s yd/integration")).toBe("t: Work\nOwn\nStart");
    expect(filesOn()).toEqual(["d", "shared/in"]);
    expect(await tasks.show("t")).toMatchObject({
      branch: "yd/integration",
      commit: sh("git rev-parse yd/integration"),
    });
  });

  it("checks the merged tree", async () => {
    const { run, filesOn } = await inRepository({ a: {}, b: {} });
    const { done, failed } = await run(`${MEET}; touch $YD_TASK`, { jobs: 2, check: "! ls a b" });
    expect(failed).toMatchObject([{ cause: expect.stringContaining("check") }]);
    expect(filesOn()).toEqual([...done, "shared"]);
  });

  it("names the files of a conflict, and keeps the loser's branch", async () => {
    const { sh, run, tasks } = await inRepository({ a: {}, b: {} });
    const [loser] = (await run(`${MEET}; echo $YD_TASK | tee shared 'né w'`, { jobs: 2 })).failed;
    expect(loser?.cause).toMatch(/conflict in né w.*shared/);
    const [attempt] = (await tasks.log(loser?.id ?? "")).items;
    expect(sh(`git show ${attempt?.branch}:shared`)).toBe(loser?.id);
  });

  it("starts a retry clean, and keeps the failed attempt even if its git was killed", async () => {
    const { sh, run, tasks, filesOn } = await inRepository({ t: {} });
    const script = 'touch try$YD_ATTEMPT "$(git rev-parse --git-path index.lock)"; test $YD_ATTEMPT = 2';
    await run(script, { retries: 1 });
    expect(filesOn()).toEqual(["shared", "try2"]);
    const kept = (await tasks.log("t")).items.flatMap(({ branch }) => branch ?? []);
    expect(kept.map(filesOn)).toEqual([["shared", "try1"]]);
    expect(sh("ls ../tmp")).toBe("");
  });

  it("loses no file of a repository that the command made", async () => {
    const { sh, run } = await inRepository({ t: {} });
    const { failed } = await run("git init inner; cd inner; echo kept > f; git add f; git commit -m Inner");
    expect(failed[0]?.cause).toContain("inner/");
    expect(sh("cat ../tmp/*/*/inner/f")).toBe("kept");
  });

  it("lets two runs share one branch", async () => {
    const { run, filesOn } = await inRepository({ a: {}, b: {} });
    await Promise.all([1, 2].map(() => run(`${MEET}; touch $YD_TASK`)));
    expect(filesOn()).toEqual(["a", "b", "shared"]);
  });
});
