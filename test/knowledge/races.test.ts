import { appendFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { Sandbox } from "../support/sandbox.js";

/** A file is missing for an instant while it is being replaced. */
function open(file: string): Promise<string> {
  return vi.waitFor(() => readFileSync(file, "utf8"), { interval: 1, timeout: 10_000 });
}

const ways = {
  appending: (file: string, line: string) => appendFileSync(file, `${line}\n`),
  renaming: async (file: string, line: string) => {
    writeFileSync(`${file}.swap`, `${await open(file)}${line}\n`);
    renameSync(`${file}.swap`, file);
  },
};

it.each(Object.entries(ways))(
  "a file edited by %s while eight processes append loses no text",
  async (_, edit) => {
    const box = new Sandbox();
    const { file } = await box.json(["knowledge", "set", "notes", "- start"]);
    const batches = Array.from({ length: 8 }, (_, writer) =>
      Array.from({ length: 8 }, (_, n) => `- writer ${writer} line ${n}`),
    );
    let isRunning = true;
    const writers = Promise.all(
      batches.map((lines) => box.batch(lines.map((line) => ["knowledge", "set", "notes", line]))),
    ).finally(() => {
      isRunning = false;
    });
    const byHand: string[] = [];
    while (isRunning && byHand.length < 150) {
      byHand.push(`- by hand ${byHand.length}`);
      await edit(file, byHand.at(-1) as string);
      await pause(15);
    }
    expect((await writers).flat().filter(({ error }) => error)).toEqual([]);

    const { body } = await box.json(["knowledge", "get", "notes"]);
    const lines = body.split("\n").filter(Boolean);
    const written = ["- start", ...batches.flat(), ...byHand];
    expect(written.filter((line) => !lines.includes(line))).toEqual([]);
    expect(lines.sort()).toEqual(written.sort());
    expect(readFileSync(file, "utf8")).toContain(body);
  },
);
