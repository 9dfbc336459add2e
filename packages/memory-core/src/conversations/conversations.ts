import type { DailyNote, DailyOptions, Schedule, ScheduleOptions } from "../daily/types.js";
import type { FromFiles } from "../documents/types.js";
import type { Limited, Listing } from "../input/listing.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import type { Conversation, SavedConversation, SaveOptions } from "./types.js";

/** What happened: in each conversation, and on each day. */
export class Conversations {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** Records a transcript, the caller's own words, or both. Saving again adds only what is new. */
  async save(options: SaveOptions = {}): Promise<FromFiles<Written<SavedConversation>>> {
    const saved = await (await import("./save.js")).saveConversation(this.#session, options);
    if (saved.changed)
      await (await import("../context/platform-memory.js")).refreshPlatformMemory(this.#session);
    return saved;
  }

  /** Newest first: 100 unless `limit` says otherwise. */
  async list(options: Limited = {}): Promise<FromFiles<Listing<Conversation>>> {
    return (await import("./list.js")).listConversations(this.#session, options);
  }

  /** Writes a day's note from its activity, around anything that a person typed there. */
  async daily(options: DailyOptions = {}): Promise<FromFiles<Written<DailyNote>>> {
    return (await import("../daily/daily.js")).writeDailyNote(this.#session, options);
  }

  /** Has cron write the daily note and run the weekly review. Scheduling again replaces this memory's lines. */
  async schedule(options: ScheduleOptions): Promise<Schedule> {
    return (await import("../daily/schedule.js")).schedule(this.#session, options);
  }

  async unschedule(): Promise<Schedule> {
    return (await import("../daily/schedule.js")).unschedule(this.#session);
  }
}
