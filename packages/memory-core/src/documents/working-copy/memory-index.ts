import { aroundBlock, type Markers, withBlock } from "@yardmaster/formats/memory";
import type { Session } from "../../session.js";
import { countRows } from "../../store/count.js";
import { activeDocuments, expiryOf } from "../rows.js";
import { summaryColumn, summaryOf } from "../summary.js";
import type { Disk } from "./disk.js";
import { INDEX_FILE, KNOWLEDGE_TYPES } from "./layout.js";
import type { Ledger } from "./ledger.js";

const MARKERS: Markers = { begin: "<!-- yardmaster:index:begin -->", end: "<!-- yardmaster:index:end -->" };
/** Claude Code loads no more than 200 lines, or 25 KB. */
const MOST_LINES = 199;
const MOST_BYTES = 24_000;
/** The markers, the title, four headings with their blank lines, and the count of the rest. */
const FIXED_LINES = 20;

/** Lists the pinned entries and then the latest, for as many as fit beside whatever else the file holds. */
export async function writeMemoryIndex(session: Session, ledger: Ledger, disk: Disk): Promise<void> {
  const file = disk.contents(INDEX_FILE);
  const text = file?.bytes?.toString() ?? "";
  // What is not plain UTF-8 could not be written back as it was.
  if (file !== undefined && !file.bytes?.equals(Buffer.from(text))) return;
  const { before, after } = aroundBlock(text, MARKERS);
  const outside = before + after;
  const room = Math.max(MOST_LINES - FIXED_LINES - outside.split("\n").length, 0);

  const { rows, total, now } = await session.read(async (reader) => {
    const entries = activeDocuments(reader, "knowledge");
    const first = entries.select(["name", "type", "pinned", "expiresAt", "updatedAt", summaryColumn()]);
    const rows = await first
      .orderBy("pinned", "desc")
      .orderBy("updatedAt", "desc")
      .orderBy("name", "desc")
      .limit(room)
      .execute();
    return { rows, total: rows.length < room ? rows.length : await countRows(entries), now: reader.now };
  });
  if (total === 0 && file === undefined) return;

  const paths = ledger.paths(
    "knowledge",
    rows.map(({ name }) => name),
  );
  let bytesLeft = MOST_BYTES - Buffer.byteLength(outside);
  const listed = rows.flatMap((row) => {
    const link = (paths.get(row.name) ?? "").replace(/[%\s()<>]/g, (mark) =>
      encodeURIComponent(mark).replace("(", "%28").replace(")", "%29"),
    );
    const line = `- [${row.name.replace(/[[\]\\]/g, "\\$&")}](${link}) — ${summaryOf(row.summary)}${expiryOf(row) <= now ? " [STALE]" : ""}`;
    bytesLeft -= Buffer.byteLength(line) + 1;
    return bytesLeft < 0 ? [] : { type: row.type, line };
  });
  const sections = KNOWLEDGE_TYPES.flatMap((type) => {
    const lines = listed.filter((entry) => entry.type === type).map(({ line }) => line);
    return lines.length === 0 ? [] : ["", `## ${type.charAt(0).toUpperCase()}${type.slice(1)}`, "", ...lines];
  });
  const rest =
    total > listed.length
      ? ["", `And ${total - listed.length} more: \`agent-knowledge search WORDS\` finds them.`]
      : [];
  const updated = withBlock(text, MARKERS, ["# Memory Index", ...sections, ...rest]);
  if (updated === text) return;
  if (file === undefined) disk.create(INDEX_FILE, updated);
  else disk.overwrite(INDEX_FILE, file, updated);
}
