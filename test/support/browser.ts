import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export const hasBrowser = executablePath !== undefined;
if (!hasBrowser && process.env.CI) throw new Error("Chromium is not installed.");
if (!hasBrowser) console.warn("Skipping what needs a browser: `chromium` is not installed.");

/** A headless Chromium with a temporary home, which goes when the browser is closed. */
export async function openBrowser(): Promise<Browser> {
  const home = mkdtempSync(join(tmpdir(), "yd-browser-"));
  const env = { PATH: process.env.PATH ?? "", HOME: home, LANG: "C.UTF-8" };
  const browser = await chromium.launch({ executablePath, env });
  return browser.on("disconnected", () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
}
