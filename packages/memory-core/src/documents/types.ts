/** The records that are a named text with versions. Most also stand as Markdown files. */
export type DocumentKind = "knowledge" | "pitfall" | "conversation" | "daily" | "module" | "handoff";

/** A Markdown file that could not be taken in, or written. It is left as it is, and so is the stored text. */
export interface FileProblem {
  file: string;
  line: number;
  /** The entry that the file stands for, if it has ever been readable. */
  id: string | null;
  message: string;
  /** There if the store has a change that could not be written to the file. A later command writes it. */
  unwritten?: true;
}

/** A result that rests on the Markdown files. `problems` is there when some could not be read. */
export type FromFiles<Result> = Result & { problems?: FileProblem[] };
