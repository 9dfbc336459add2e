// The parts that load YAML, without the other formats and all that they load.
export { FormatError } from "../format-error.js";
export { readMemoryFile, reframed } from "./read-memory-file.js";
