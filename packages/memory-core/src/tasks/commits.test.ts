import { expect, it } from "vitest";
import { inRepository } from "../runner/worktrees/repository.test-support.js";

it.each([
  ["on a branch", "git checkout -b a/b", "a/b", true],
  ["with packed refs", "git tag -am Tag main; git pack-refs --all", "main", true],
  ["when detached", "git checkout --detach", null, true],
  ["before the first commit", "git checkout --orphan new", "new", false],
  ["outside git", "rm -rf .git", null, false],
  ["with a damaged HEAD", "echo nonsense > .git/HEAD", null, false],
  ["in a worktree whose repository is gone", "rm -rf .git; echo 'gitdir: ../gone' > .git", null, false],
])("done records where HEAD is %s", async (_, script, branch, hasCommit) => {
  const { scene, sh } = await inRepository({ t: {} });
  const commit = hasCommit ? sh("git rev-parse HEAD") : null;
  sh(script);
  expect(await (await scene.open()).tasks.done("t")).toMatchObject({ status: "done", branch, commit });
});

async function doneOnSide() {
  const fixture = await inRepository({ dep: {}, t: { dependsOn: ["dep"] } });
  fixture.sh("git worktree add ../side; git -C ../side commit --allow-empty -m Side");
  await (await fixture.scene.open({ cwd: fixture.scene.folder("side") })).tasks.done("dep");
  return fixture;
}

it("claim names a dependency's commit until this worktree has it", async () => {
  const { sh, tasks } = await doneOnSide();
  const commit = sh("git rev-parse side");
  expect((await tasks.claim("t")).missingCommits).toEqual([{ id: "dep", branch: "side", commit }]);
  await tasks.release("t");
  sh("git merge --no-ff -m Merge side");
  expect((await tasks.claim("t")).missingCommits).toEqual([]);
});

it("claim succeeds where git is not installed", async () => {
  const { scene } = await doneOnSide();
  const { tasks } = await scene.open({ env: { PATH: scene.home } });
  expect(await tasks.claim("t")).toMatchObject({ status: "claimed", missingCommits: [] });
});
