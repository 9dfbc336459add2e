// The parts that load no library. The others are in `reader.ts`.
export type { Frame, MemoryFields, MemoryFile } from "./fields.js";
export { aroundBlock, type Markers, withBlock } from "./marked-block.js";
export { STUB_TOPICS, withoutStub } from "./stub.js";
export { framed, frameFor, withRevision } from "./write-memory-file.js";
