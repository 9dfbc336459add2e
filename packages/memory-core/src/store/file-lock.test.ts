import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, it } from "vitest";
import { Scene } from "../scene.test-support.js";
import { withFileLock } from "./file-lock.js";
import { kill, startModule } from "./processes.test-support.js";

const newLock = () => ({ file: join(new Scene().root, "test.lock"), what: "the test lock" });

it("admits one holder at a time", async () => {
  const lock = newLock();
  let counter = 0;
  const increment = async () => {
    const seen = counter;
    await pause(3);
    counter = seen + 1;
  };
  await Promise.all(Array.from({ length: 8 }, () => withFileLock(lock, increment)));
  expect(counter).toBe(8);
});

it("is free again after the work fails", async () => {
  const lock = newLock();
  await expect(withFileLock(lock, () => Promise.reject(new Error("midway")))).rejects.toThrow("midway");
  expect(await withFileLock({ ...lock, patienceMs: 0 }, async () => "held")).toBe("held");
});

it("is never taken from a living process, and is free as soon as that is killed", async () => {
  const lock = newLock();
  const holder = startModule(`
    import { withFileLock } from "./file-lock.ts";
    await withFileLock(${JSON.stringify(lock)}, () => new Promise((end) => {
      console.log("held");
      setTimeout(end, 60_000);
    }));`);
  await once(holder.stdout, "data");
  const attempt = () => withFileLock({ ...lock, patienceMs: 50 }, async () => "held");

  await expect(attempt()).rejects.toMatchObject({
    code: "STORE_BUSY",
    message: expect.stringContaining("the test lock"),
  });
  await kill(holder);
  expect(await attempt()).toBe("held");
});
