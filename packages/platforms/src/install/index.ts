export { UneditableError } from "./edits/types.js";
export { guardPiece, isShellScript, SET_ASIDE } from "./git-guard.js";
export { adviceFor, piecesFor } from "./pieces.js";
export { isPresent } from "./places.js";
export { diffOf, type FileRecord, holds, type Revision, revise } from "./revise.js";
export { TARGETS } from "./targets.js";
export type { Machine, Piece, Scope, Target, Wiring } from "./types.js";
