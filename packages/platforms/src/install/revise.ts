import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { editorOf } from "./edits/editors.js";
import type { Edit, Traces } from "./edits/types.js";
import type { Piece, Purpose } from "./types.js";

export interface OwnedEdit {
  edit: Edit;
  purpose: Purpose;
  /** The installations that need it. It goes when the last of them does. */
  owners: string[];
}

/** What was added to one file. */
export interface FileRecord {
  edits: OwnedEdit[];
  traces: Traces;
  /** If the file was missing (null) or blank, that, and the opening which it was given. */
  vacancy?: { was: string | null; opening: string };
}

/** A null text is a missing file. */
export interface Revision {
  text: string | null;
  record: FileRecord;
}

function placeOf(edit: Edit): string {
  return editorOf(edit).place(edit);
}

export function holds(text: string | null, edit: Edit): boolean {
  return !!text?.trim() && editorOf(edit).add(text, edit, {}) === text;
}

/** Makes `pieces` all that `owner` has in a file. With none, it takes the owner's edits out. */
export function revise(present: Revision, owner: string, pieces: readonly Piece[]): Revision {
  const record = structuredClone(present.record);
  const wanted = new Set(pieces.map(({ edit }) => placeOf(edit)));
  let { text } = present;

  for (const owned of record.edits.toReversed()) {
    const place = placeOf(owned.edit);
    if (wanted.has(place)) continue;
    owned.owners = owned.owners.filter((name) => name !== owner);
    if (owned.owners.length > 0) continue;
    if (text?.trim()) text = editorOf(owned.edit).remove(text, owned.edit, record.traces);
    delete record.traces[place];
  }
  record.edits = record.edits.filter(({ owners }) => owners.length > 0);
  if (record.edits.length === 0 && text === record.vacancy?.opening) text = record.vacancy.was;

  for (const { edit, purpose, opening } of pieces) {
    if (!text?.trim()) {
      record.vacancy = { was: text, opening };
      text = opening;
    }
    text = editorOf(edit).add(text, edit, record.traces);
    const known = record.edits.find((owned) => placeOf(owned.edit) === placeOf(edit));
    if (known === undefined) record.edits.push({ edit, purpose, owners: [owner] });
    else Object.assign(known, { edit, owners: [...new Set([...known.owners, owner])] });
  }
  return { text, record };
}

/** Without lines of context, which in a settings file may hold the user's keys. */
export function diffOf(file: string, before: string | null, after: string | null): string {
  const [from, to] = [before === null ? "/dev/null" : file, after === null ? "/dev/null" : file];
  const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(from, to, before ?? "", after ?? "", undefined, undefined, options);
}
