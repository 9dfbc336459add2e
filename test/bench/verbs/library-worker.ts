// Makes the library's calls for `Library`, in a process of its own whose memory can be weighed.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { REPOSITORY } from "../../support/built.js";
import { timed } from "../measure.js";
import { CASES } from "./cases.js";
import type { Order } from "./interfaces.js";
import { SHAPE_CASES } from "./shape-cases.js";

const built: typeof import("../../../packages/memory-core/src/index.js") = await import(
  pathToFileURL(join(REPOSITORY, "packages/memory-core/dist/index.mjs")).href
);
const memory = await built.openMemory();
const cases = new Map([...CASES, ...SHAPE_CASES].map((each) => [each.name, each]));

process.on("message", async ({ name, step, turn }: Order) => {
  process.send?.(await timed(() => cases.get(name)?.[step]?.(memory, turn)).catch(String));
});
process.on("disconnect", () => memory.close());
