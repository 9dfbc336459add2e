/** What a memory file's front matter may say. Dates are `YYYY-MM-DD`. */
export interface MemoryFields {
  name?: string;
  description?: string;
  type?: string;
  tags?: string[];
  module?: string;
  pinned?: boolean;
  updated?: string;
  /** A date, or `never`. */
  expires?: string;
  platform?: string;
  /** Names the stored text that the file was written from. */
  revision?: string;
}

/** All of a file but its body, exactly as it was typed. */
export interface Frame {
  before: string;
  after: string;
  lineEnding: "\n" | "\r\n";
}

export interface MemoryFile {
  fields: MemoryFields;
  /** With line feeds, and without the blank lines around it. */
  body: string;
  frame: Frame;
}
