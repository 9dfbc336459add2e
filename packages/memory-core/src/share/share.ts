import type { Limited, Listing } from "../input/listing.js";
import type { Duration } from "../input/time.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import { followFeed, readFeed } from "./feed.js";
import { acknowledge, latestMessages, readInbox, sendMessage } from "./messages.js";
import { archiveStates, listStates, readState, stateHistory, writeState } from "./states.js";
import type {
  ActiveAgent,
  Feed,
  FeedItem,
  FeedOptions,
  InboxOptions,
  Message,
  NewMessage,
  SentMessage,
  SharedState,
  StateSummary,
} from "./types.js";
import { activeAgents } from "./who.js";

/** How agents see and talk to one another. */
export class Share {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** Keeps an agent's state exactly, secrets apart. Earlier versions stay in its history. */
  write(agent: string, content: string): Promise<Written<StateSummary>> {
    return this.#session.write((tx) => writeState(tx, agent, content));
  }

  read(agent: string, options: { version?: number } = {}): Promise<SharedState> {
    return this.#session.read((reader) => readState(reader, agent, options.version));
  }

  /** Every version of an agent's state, oldest first. */
  async history(agent: string): Promise<Listing<SharedState>> {
    const items = await this.#session.read((reader) => stateHistory(reader, agent));
    return { items, total: items.length };
  }

  /** The shared states, latest first. `all` takes in the archived ones. */
  list(options: Limited & { all?: boolean } = {}): Promise<Listing<StateSummary>> {
    return this.#session.read((reader) => listStates(reader, options));
  }

  /** Archives the states that are over a day old, and returns them. */
  clean(options: { olderThan?: Duration; dryRun?: boolean } = {}): Promise<Listing<StateSummary>> {
    return this.#session.write((tx) => archiveStates(tx, options.olderThan), options);
  }

  send(message: NewMessage): Promise<Written<SentMessage>> {
    return this.#session.write((tx) => sendMessage(tx, message));
  }

  /** The caller's messages, oldest first. Each is shown until it is acknowledged. */
  inbox(options: InboxOptions = {}): Promise<Listing<Message>> {
    return readInbox(this.#session, options);
  }

  /** Everyone's messages, newest first: 100 unless `limit` says otherwise. */
  messages(options: Limited = {}): Promise<Listing<Message>> {
    return this.#session.read((reader) => latestMessages(reader, options));
  }

  /** Returns those that were not acknowledged before. */
  ack(ids: readonly string[] | "all"): Promise<Listing<Message>> {
    return acknowledge(this.#session, ids);
  }

  /** The active agents, with their claims and files. `all` takes in everyone who has ever written. */
  who(options: Limited & { all?: boolean } = {}): Promise<Listing<ActiveAgent>> {
    return this.#session.read((reader) => activeAgents(reader, options));
  }

  /** What others have changed since the caller last looked, oldest first. */
  feed(options: FeedOptions = {}): Promise<Feed> {
    return readFeed(this.#session, options);
  }

  /** The same, and then each change as it comes, until `signal` fires. */
  follow(options: FeedOptions & { signal?: AbortSignal } = {}): AsyncIterable<FeedItem> {
    return followFeed(this.#session, options);
  }
}
