import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export interface BoardPage {
  /** `page.js` and `page.css`. */
  files: Map<string, string>;
  /** The files that went into them. */
  inputs: string[];
}

/** Bundles the board's page for the browser, so that it needs no network. */
export async function buildBoardPage(): Promise<BoardPage> {
  const entry = fileURLToPath(import.meta.resolve("@yardmaster/board/page"));
  const folder = dirname(entry);
  const { outputFiles, metafile } = await build({
    absWorkingDir: folder,
    entryPoints: { page: entry },
    outdir: "board",
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    jsx: "automatic",
    jsxImportSource: "preact",
    legalComments: "none",
    logLevel: "warning",
  });
  return {
    files: new Map(outputFiles.map(({ path, text }) => [basename(path), text])),
    inputs: Object.keys(metafile.inputs).map((file) => join(folder, file)),
  };
}
