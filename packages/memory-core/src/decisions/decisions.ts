import { resolve } from "node:path";
import type { Listing } from "../input/listing.js";
import type { Session } from "../session.js";
import type { Written } from "../written.js";
import { documentOf, writeDocuments } from "./adr.js";
import { logDecision } from "./log.js";
import { listDecisions, showDecision } from "./queries.js";
import type { Decision, DecisionChain, DecisionDocument, DecisionFilter, NewDecision } from "./types.js";

/** The decision log. It only grows: a rollback leaves it alone. */
export class Decisions {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  log(decision: NewDecision): Promise<Written<Decision>> {
    return this.#session.write((tx) => logDecision(tx, decision));
  }

  /** Newest first: 100 unless `limit` says otherwise. */
  list(filter: DecisionFilter = {}): Promise<Listing<Decision>> {
    return this.#session.read((reader) => listDecisions(reader, filter));
  }

  /** A decision with those that led to it and followed it. A topic stands for its latest decision. */
  show(idOrTopic: string): Promise<DecisionChain> {
    return this.#session.read((reader) => showDecision(reader, idOrTopic));
  }

  /** Every matching decision as Markdown, oldest first. With `folder`, each is also written to a file there. */
  async export(options: DecisionFilter & { folder?: string } = {}): Promise<Listing<DecisionDocument>> {
    const { items, total } = await this.list({ ...options, limit: options.limit ?? 0 });
    const documents = items.reverse().map(documentOf);
    if (options.folder !== undefined)
      writeDocuments(resolve(this.#session.setting.cwd, options.folder), documents);
    return { items: documents, total };
  }
}
