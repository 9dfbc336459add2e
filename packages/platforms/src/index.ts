export { detectAgent } from "./detect-agent.js";
export { findProgram } from "./find-program.js";
export { HOOK_DIALECTS, type HookedPlatform } from "./hooks/dialects.js";
export { type HookCall, readHookCall } from "./hooks/payload.js";
export { nativeMemoryFile } from "./native-memory.js";
