/** Opens every briefing, so that a capture can tell our own words from the conversation's. */
export const BRIEFING_SIGNATURE = "Yardmaster restored the memory of";
