export { type HandoffFile, readHandoff } from "./read-handoff.js";
export { asProse, SECTIONS, type SectionName } from "./sections.js";
