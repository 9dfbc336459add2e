export { readBeads } from "./beads/read-beads.js";
export { readConfigFile } from "./config.js";
export { FormatError } from "./format-error.js";
export { readMemoryFile, reframed } from "./memory/read-memory-file.js";
export { readPlan, readPlanFile } from "./plan/read-plan.js";
export type { LeftOut, TaskRecord } from "./records.js";
export { decodeText } from "./text.js";
