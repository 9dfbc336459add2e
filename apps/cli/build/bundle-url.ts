import { pathToFileURL } from "node:url";

/** Stands in for `import.meta.url` in bundled libraries. */
export const bundleUrl: string = pathToFileURL(`${__dirname}/cli.js`).href;
