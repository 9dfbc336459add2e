import fc from "fast-check";
import { expect, it } from "vitest";
import { builtCommand, outcomeOf, Sandbox } from "../support/sandbox.js";
import { tasks } from "./commands.js";

const LOOP = `
tasks() { "$NODE" "$AGENT_TASKS" "$@"; }
work() { echo "start $1" >> work.log; echo "end $1" >> work.log; [ "$1" != flawed ]; }
while id=$(tasks claim --wait --quiet); do
  if work "$id"; then tasks done "$id"; else tasks fail "$id"; fi
done`;

/** Four stages of five tasks. Each stage waits for the last but one, and each task for two earlier tasks. */
function generatePlan(): { id: string; title: string; parent?: string; after: string[] }[] {
  const picks = fc.sample(fc.tuple(fc.nat(), fc.nat()), 20);
  return [
    ...[0, 1, 2, 3].map((n) => ({
      id: `stage-${n}`,
      title: "Stage",
      after: n < 2 ? [] : [`stage-${n - 2}`],
    })),
    ...picks.map((pair, n) => ({
      id: `t${n}`,
      title: "Task",
      parent: `stage-${Math.floor(n / 5)}`,
      after: n < 4 ? [] : pair.map((pick) => `t${pick % n}`),
    })),
  ];
}

it.skipIf(process.platform === "win32")(
  "has eight shell workers do each task once, in order, and stop by themselves",
  async () => {
    const sandbox = new Sandbox();
    const plan = generatePlan();
    await sandbox.json(["tasks", "apply", sandbox.write("plan.yaml", JSON.stringify(plan))]);
    await sandbox.batch(
      tasks("add flawed Work", "add stuck Work flawed", "add later Work", "defer later 1h"),
    );

    const env = { NODE: process.execPath, AGENT_TASKS: builtCommand("agent-tasks") };
    const workers = Array.from({ length: 8 }, (_, n) =>
      sandbox.spawn("sh", ["-c", LOOP], { agent: `worker-${n}`, env }),
    );
    expect(await Promise.all(workers.map(outcomeOf))).toMatchObject(Array(8).fill({ status: 0, stderr: "" }));

    const log = sandbox.read("work.log").trimEnd().split("\n");
    const worked = [...plan.map(({ id }) => id), "flawed"];
    expect(log.toSorted()).toEqual(worked.flatMap((id) => [`start ${id}`, `end ${id}`]).sort());
    for (const { id, parent, after } of plan) {
      const inherited = plan.find((task) => task.id === parent)?.after ?? [];
      const children = plan.filter((task) => task.parent === id).map((task) => task.id);
      for (const awaited of [...after, ...inherited, ...children])
        expect(log.indexOf(`end ${awaited}`)).toBeLessThan(log.indexOf(`start ${id}`));
    }
    expect((await sandbox.json(["tasks", "status"])).counts).toMatchObject({
      done: plan.length,
      failed: 1,
      open: 2,
      claimed: 0,
    });
  },
);
