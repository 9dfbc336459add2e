import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** What to do with a client's request: pass it on, or drop the connection before or after the server has it. */
export type Fate = "pass" | "cut before" | "cut after";

/** Stands between clients and a server on loopback, to count round trips and to break connections. */
export class Relay {
  roundTrips = 0;
  decide: (request: string) => Fate = () => "pass";
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer({ noDelay: true }, (client) => this.#join(client));

  constructor(private readonly serverUrl: string) {}

  /** Returns the URL that leads through the relay. */
  async open(): Promise<string> {
    await new Promise<void>((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    const url = new URL(this.serverUrl);
    url.port = String((this.#server.address() as AddressInfo).port);
    return url.href;
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #join(client: Socket): void {
    const server = connect({ host: "127.0.0.1", port: Number(new URL(this.serverUrl).port), noDelay: true });
    let isAsking = false;
    for (const socket of [client, server]) this.#sockets.add(socket.on("error", () => {}));
    client.on("close", () => server.end());
    server.on("close", () => client.destroy());
    server.on("data", (answer) => {
      isAsking = false;
      client.write(answer);
    });
    client.on("data", (request) => {
      if (!isAsking) this.roundTrips++;
      isAsking = true;
      const fate = this.decide(request.toString());
      if (fate !== "cut before") server.write(request);
      if (fate !== "pass") client.destroy();
    });
  }
}
