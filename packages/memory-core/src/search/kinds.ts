import { DOCUMENT_KINDS } from "../documents/records.js";
import type { SearchKind } from "./types.js";

export function searchKinds(): SearchKind[] {
  return [...DOCUMENT_KINDS, "decision", "task", "message"];
}
