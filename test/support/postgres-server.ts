import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const PASSWORD = "s3cret-for-tests";
const DEBIAN = "/usr/lib/postgresql";
/** PostgreSQL refuses to run as root. */
const ACCOUNT = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

/** The folder of the installed server programs, if there is one. */
export function postgresPrograms(): string | undefined {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  return [...debian, ...(process.env.PATH ?? "").split(delimiter)].find((folder) =>
    existsSync(join(folder, "initdb")),
  );
}

export async function freePort(): Promise<number> {
  const probe = createServer();
  await new Promise<void>((resolve) => probe.listen(0, "127.0.0.1", resolve));
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** A server of one's own, on loopback, in a temporary folder. */
export class PostgresServer {
  readonly folder = mkdtempSync(join(tmpdir(), "yd-postgres-"));
  readonly url: string;

  private constructor(readonly port: number) {
    this.url = `postgres://agent:${PASSWORD}@127.0.0.1:${port}/postgres`;
  }

  /** @param settings lines for postgresql.conf */
  static async start(settings: string[] = []): Promise<PostgresServer> {
    const server = new PostgresServer(await freePort());
    if (ACCOUNT.uid !== undefined) chownSync(server.folder, ACCOUNT.uid, ACCOUNT.gid);
    writeFileSync(join(server.folder, "password"), PASSWORD);
    // A locale that sorts otherwise than by bytes shows up any query that relies on the server's.
    const locale = ["--locale=C", "--encoding=UTF8", "--locale-provider=icu", "--icu-locale=en-US"];
    server.#run("initdb", [
      "--username=agent",
      "--pwfile=password",
      "--auth=scram-sha-256",
      "--no-sync",
      ...locale,
    ]);
    const lines = [
      "listen_addresses = '127.0.0.1'",
      `port = ${server.port}`,
      "unix_socket_directories = ''",
      "max_connections = 300",
      ...settings,
    ];
    writeFileSync(join(server.folder, "data", "postgresql.conf"), `${lines.join("\n")}\n`, { flag: "a" });
    server.control("start");
    return server;
  }

  control(verb: "start" | "stop" | "restart", mode: "fast" | "immediate" = "fast"): void {
    this.#run("pg_ctl", [verb, "--wait", "--log=log", `--mode=${mode}`]);
  }

  dispose(): void {
    if (existsSync(join(this.folder, "data", "postmaster.pid"))) this.control("stop", "immediate");
    rmSync(this.folder, { recursive: true, force: true });
  }

  #run(program: string, words: string[]): void {
    const env = { PGDATA: join(this.folder, "data") };
    execFileSync(join(postgresPrograms() ?? "", program), words, {
      cwd: this.folder,
      env,
      stdio: "pipe",
      ...ACCOUNT,
    });
  }
}
