import { expect, it } from "vitest";
import { idsOf, refusal, withTasks } from "./fixture.test-support.js";

async function inReview() {
  const fixture = await withTasks({ t: {}, next: { dependsOn: ["t"] } });
  await fixture.a.claim("t");
  await fixture.a.done("t", { review: true, result: "Written" });
  return fixture;
}

it("holds dependents back until someone else approves", async () => {
  const { a, b } = await inReview();
  expect((await refusal(a.approve("t"))).code).toBe("OWN_WORK");
  await refusal(a.done("t"));
  expect(await idsOf(b.next())).toEqual([]);
  const approved = { status: "done", result: "Written", finishedBy: "agent-a", approvedBy: "agent-b" };
  expect(await b.approve("t")).toMatchObject({ ...approved, unblocked: ["next"] });
  expect(await b.approve("t")).toMatchObject({ ...approved, unblocked: [] });
});

it("reopens a rejected task for its author, with the feedback", async () => {
  const { a, b } = await inReview();
  await refusal(b.reject("t", " "));
  expect(await b.reject("t", "Add tests")).toMatchObject({ status: "open", assignee: "agent-a" });
  expect((await refusal(b.claim())).code).toBe("NOTHING_TO_CLAIM");
  expect(await a.claim()).toMatchObject({ id: "t", feedback: "Add tests" });
});

it("judges only a task that is in review", async () => {
  const { b } = await withTasks({ t: {} });
  expect((await refusal(b.approve("t"))).message).toContain("open");
  expect((await refusal(b.reject("t", "No"))).message).toContain("open");
});
