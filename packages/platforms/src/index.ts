export { type DetectedAgent, detectAgent } from "./detect-agent.js";
export { PLATFORMS, type Platform } from "./platforms.js";
