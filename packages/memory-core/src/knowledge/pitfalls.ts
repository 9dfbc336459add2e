import type { DocumentRecord } from "../documents/records.js";
import { activeDocuments, saveDocument, selectDocuments } from "../documents/rows.js";
import { type Listing, rowLimit } from "../input/listing.js";
import { checkName, checkNames, requireText } from "../input/text.js";
import { isoTime } from "../input/time.js";
import { countRows } from "../store/count.js";
import type { Reader } from "../store/engine.js";
import type { Transaction } from "../store/transaction.js";
import type { NewPitfall, Pitfall, PitfallFilter } from "./types.js";

function viewPitfall({
  name,
  description,
  body,
  tags,
  module,
  updatedBy,
  createdAt,
}: DocumentRecord): Pitfall {
  return {
    id: name,
    problem: description,
    solution: body,
    tags,
    module,
    agent: updatedBy,
    createdAt: isoTime(createdAt),
  };
}

export async function addPitfall(
  tx: Transaction,
  { problem, solution, tags = [], module }: NewPitfall,
): Promise<Pitfall> {
  const fields = {
    description: requireText("problem", problem),
    body: requireText("solution", solution),
    tags: checkNames("tag", tags),
    module: module ? checkName("module", module) : null,
  };
  return viewPitfall(await saveDocument(tx, "log", { kind: "pitfall", name: await tx.freshId("p") }, fields));
}

/** Newest first. */
export async function listPitfalls(reader: Reader, filter: PitfallFilter): Promise<Listing<Pitfall>> {
  let query = activeDocuments(reader, "pitfall");
  if (filter.tag !== undefined) query = query.where(reader.listHas("tags", filter.tag));
  if (filter.module !== undefined) query = query.where("module", "=", filter.module);
  const records = await selectDocuments(
    query.orderBy("pinned", "desc").orderBy("updatedAt", "desc").limit(rowLimit(filter)),
  );
  return { items: records.map(viewPitfall), total: await countRows(query) };
}
