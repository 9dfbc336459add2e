export { FormatError } from "../format-error.js";
export type { Todo, TranscriptDigest, TranscriptPlatform } from "./digest.js";
export { type FoundTranscript, findTranscripts, type TranscriptSearch } from "./find-transcripts.js";
export { type ReadOptions, readTranscript, type TranscriptState } from "./read-transcript.js";
