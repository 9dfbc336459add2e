import { setLogger } from "@oclif/core/logger";
import { Context } from "./context.js";
import { answer } from "./dispatch.js";
import { outputMode, printAnswer, printFailure } from "./output/print.js";

const ignore = (): void => {};
const silent = {
  child: () => silent,
  debug: ignore,
  error: ignore,
  info: ignore,
  trace: ignore,
  warn: ignore,
  namespace: "yd",
};

/** Runs one command line and returns its exit status. */
export async function main(words: readonly string[], distFolder: string): Promise<number> {
  // oclif's own logger loads the terminal modules, which costs more than a whole claim.
  setLogger({ root: distFolder, logger: silent });
  const mode = outputMode(words);
  const context = new Context({ distFolder, mode });
  try {
    return await printAnswer(await answer(words, context), mode);
  } catch (error) {
    return printFailure(error, mode);
  } finally {
    await context.close();
  }
}
