export { type DetectedAgent, detectAgent } from "./detect-agent.js";
export { nativeMemoryFile } from "./native-memory.js";
export { PLATFORMS, type Platform } from "./platforms.js";
