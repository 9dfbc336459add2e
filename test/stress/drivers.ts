import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { type Interface, type Outcome, outcomeOf, type Request } from "./record.js";
import type { Site } from "./site.js";

/** Twice the product's own patience. A process that is silent for longer is ended, and counts as a failure. */
const SILENCE_MS = 60_000;

/** One process of the product, which answers a line at a time. */
export class Product {
  readonly #lines: AsyncIterator<string>;
  readonly #stderr: Promise<string>;
  readonly #closed: Promise<unknown>;

  constructor(readonly child: ChildProcessWithoutNullStreams) {
    this.#lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    this.#stderr = text(child.stderr);
    this.#closed = new Promise((resolve) => child.on("close", resolve));
  }

  send(message: object): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async outcome(read: (line: string) => Outcome = outcomeOf): Promise<Outcome> {
    const watchdog = setTimeout(() => this.child.kill("SIGKILL"), SILENCE_MS);
    const { done, value } = await this.#lines.next();
    clearTimeout(watchdog);
    return done ? { is: "unanswered", stderr: await this.#stderr } : read(value);
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await this.#closed;
  }
}

/** How to reach the product through one interface. */
export interface Driver {
  /** Whether its process serves one call after another. */
  lasts: boolean;
  /** Resolves once a lasting process has started, so that faults land in calls rather than in start-up. */
  start(site: Site, agent: string, request: Request): Promise<Product>;
  call(product: Product, request: Request): Promise<Outcome>;
}

function mcpOutcome(line: string): Outcome {
  const { result } = JSON.parse(line);
  return outcomeOf(result?.content?.[0].text ?? line);
}

async function started(product: Product, greeting: object): Promise<Product> {
  product.send(greeting);
  const outcome = await product.outcome();
  if (outcome.is === "acknowledged") return product;
  await product.close();
  throw new Error(`The product did not start: ${JSON.stringify(outcome)}`);
}

let mcpRequests = 0;

function mcpRequest(method: string, params: object | undefined): object {
  return { jsonrpc: "2.0", id: ++mcpRequests, method, params };
}

export const DRIVERS: Record<Interface, Driver> = {
  cli: {
    lasts: false,
    start: async (site, agent, { words }) =>
      new Product(site.start(["--json", ...words], { YD_AGENT: agent })),
    call: (product) => product.outcome(),
  },
  batch: {
    lasts: true,
    start: (site, agent) =>
      started(new Product(site.start(["batch"], { YD_AGENT: agent })), ["share", "list"]),
    call(product, { words }) {
      product.send(words);
      return product.outcome();
    },
  },
  // Spoken directly, as the SDK's client keeps its process, and what that wrote to standard error, to itself.
  mcp: {
    lasts: true,
    async start(site, agent) {
      const clientInfo = { name: "stress", version: "1" };
      const product = await started(
        new Product(site.start(["mcp"], { YD_AGENT: agent })),
        mcpRequest("initialize", { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: {}, clientInfo }),
      );
      product.send({ jsonrpc: "2.0", method: "notifications/initialized" });
      return product;
    },
    call(product, { tool }) {
      product.send(mcpRequest("tools/call", tool));
      return product.outcome(mcpOutcome);
    },
  },
};
