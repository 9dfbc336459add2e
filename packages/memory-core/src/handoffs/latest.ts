import type { Listing } from "../input/listing.js";
import type { Session } from "../session.js";
import { Shelf } from "./shelf.js";
import { stalenessOf } from "./staleness.js";
import type { Freshness, Handoff } from "./types.js";

/** The handoffs that are not superseded: this workspace's first, then the newest. */
export async function latestHandoffs(
  session: Session,
  count: number,
): Promise<Listing<Handoff & { freshness: Freshness; text: string }>> {
  const shelf = await Shelf.of(session);
  const { current } = shelf;
  const items = (await shelf.open(current.slice(0, count))).map(async (opened) => {
    const { freshness } = await stalenessOf(session.setting, opened);
    return { ...opened.handoff, freshness, text: opened.text };
  });
  return { items: await Promise.all(items), total: current.length };
}
