import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runGit } from "./run-git.js";

const options = { cwd: tmpdir(), env: { PATH: process.env.PATH } };

it("feeds standard input and returns the output", async () => {
  const { stdout } = await runGit(["stripspace"], { ...options, input: ["a  \n", Buffer.from("b")] });
  expect(stdout.toString()).toBe("a\nb\n");
});

it("passes none of git's own variables on", async () => {
  const env = { ...options.env, GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "a.b", GIT_CONFIG_VALUE_0: "c" };
  expect((await runGit(["config", "a.b"], { ...options, env, accept: [1] })).status).toBe(1);
});

it("reports a failure with git's own words", async () => {
  await expect(runGit(["no-such-verb"], options)).rejects.toMatchObject({
    code: "GIT_FAILED",
    message: expect.stringContaining("no-such-verb"),
  });
});

it("tells a missing git from a missing folder", async () => {
  const nowhere = join(tmpdir(), "yd-no-such-folder");
  await expect(runGit(["version"], { ...options, env: { PATH: nowhere } })).rejects.toThrow(
    "git was not found",
  );
  await expect(runGit(["version"], { ...options, cwd: nowhere })).rejects.toThrow(
    `could not start in ${nowhere}`,
  );
});
