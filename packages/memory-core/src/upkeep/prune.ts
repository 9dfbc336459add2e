import { withoutStub } from "@yardmaster/formats/memory";
import { DOCUMENT_KINDS, type DocumentRecord } from "../documents/records.js";
import { RESERVATION } from "../reservations/records.js";
import type { Pass } from "./pass.js";

export function isEmpty({ name, body, description, archive, tags, details }: DocumentRecord): boolean {
  if (description !== "" || archive !== "" || tags.length > 0 || Object.keys(details).length > 0)
    return false;
  return withoutStub(body)
    .split("\n")
    .every((line) => ["", `# ${name}`].includes(line.trim()));
}

export async function prune(pass: Pass): Promise<void> {
  for (const kind of DOCUMENT_KINDS) {
    for (const document of await pass.documents(kind)) {
      if (!document.pinned && isEmpty(document))
        await pass.change(document, "prune", { state: "forgotten" }, "empty");
    }
  }
  await sweepReservations(pass);
}

/** One that is tied to a lapsed claim stays: the claim may yet be renewed. */
async function sweepReservations({ tx, changes }: Pass): Promise<void> {
  const claims = tx.db.selectFrom("tasks").select("token").where("status", "=", "claimed");
  const dead = await tx.db
    .selectFrom("reservations")
    .selectAll()
    .where((eb) =>
      eb.or([
        eb("expiresAt", "<=", tx.now),
        eb.and([eb("expiresAt", "is", null), eb("token", "not in", claims)]),
      ]),
    )
    .orderBy("glob")
    .execute();
  for (const reservation of dead) {
    await tx.remove(RESERVATION, "prune", reservation);
    changes.push({
      kind: RESERVATION.name,
      id: reservation.id,
      action: "prune",
      detail: `${reservation.glob} is no longer held`,
    });
  }
}
