const PATH = /^[\p{L}\p{M}\p{N}_.@/-]+$/u;
const EXTENSION = /\.[a-z][a-z\d]*$/i;
const LINE_NUMBER = /:\d+(?:[-:]\d+)?$/;

function pathsIn(text: string): string[] {
  const path = text.replace(LINE_NUMBER, "");
  return path.includes("/") && PATH.test(path) && EXTENSION.test(path) ? [path] : [];
}

/**
 * The files that a handoff names: paths with a `/` and an extension, in a table cell, in backticks or as
 * `path:line`. One that its row calls deleted is not expected to exist, and is left out.
 */
export function referencesIn(lines: readonly string[]): { inTables: string[]; all: string[] } {
  const inTables: string[] = [];
  const inProse: string[] = [];
  const deleted = new Set<string>();
  for (const line of lines) {
    if (line.trimStart().startsWith("|")) {
      const cells = line.split("|").map((cell) => cell.replaceAll("`", "").trim());
      for (const path of cells.flatMap(pathsIn)) inTables.push(path);
      if (/^(deleted|removed)( file)?\.?$/i.test(cells[2] ?? "")) deleted.add(cells[1] ?? "");
    }
    const quoted = line.split("`").filter((_, index) => index % 2 === 1);
    const located = line.split(/[\s(),;]|\.(?=\s|$)/).filter((word) => LINE_NUMBER.test(word));
    for (const path of [...quoted, ...located].flatMap(pathsIn)) inProse.push(path);
  }
  const expected = (paths: string[]): string[] => [...new Set(paths)].filter((path) => !deleted.has(path));
  return { inTables: expected(inTables), all: expected([...inTables, ...inProse]) };
}
