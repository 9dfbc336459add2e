import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Reply } from "./replies.js";

/** The page's files by address. They are read once, so an upgrade cannot pair a new page with an old server. */
export function pageFiles(folder: string, token: string): Map<string, Reply> {
  const file = (type: string, body: string | Buffer): Reply => ({ status: 200, type, body });
  return new Map([
    ["/", file("text/html", shell(token))],
    ["/page.js", file("text/javascript", readFileSync(join(folder, "page.js")))],
    ["/page.css", file("text/css", readFileSync(join(folder, "page.css")))],
  ]);
}

function shell(token: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Yardmaster</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/page.css?token=${token}">
<script type="module" src="/page.js?token=${token}"></script>
</head>
<body>
<div id="app"></div>
<noscript>The board needs JavaScript.</noscript>
</body>
</html>
`;
}
