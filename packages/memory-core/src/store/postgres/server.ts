import { setTimeout as pause } from "node:timers/promises";
import pg from "pg";
import { systemCode, YardmasterError } from "../../errors.js";
import { badInput } from "../../input/limits.js";
import { SECOND } from "../../input/time.js";

const CONNECT_TIMEOUT_MS = 4 * SECOND;
/** Longer than a writer waits for its turn, so that only a server which has gone silent runs into it. */
const ANSWER_TIMEOUT_MS = 120 * SECOND;
/** How long a client that has been connected sits out a restart. */
const RECONNECT_PATIENCE_MS = 30 * SECOND;
const STARTING_OR_STOPPING = "57P03";
const TOO_MANY_CONNECTIONS = "53300";
export const LOCK_TIMEOUT = "55P03";
/** In a parameter, and in JSON. */
const NUL_IN_TEXT = ["22021", "22P05"];
const TOO_LARGE = "54000";
const TLS_MODES = ["disable", "prefer", "require", "verify-ca", "verify-full"];
const BIGINT = 20;
const MOST_CONNECTIONS = 3;

/** Classes of SQLSTATE that mean the connection, not the statement: 08 is the connection, 57P the operator. */
const CONNECTION_STATES = /^(08|57P|25P03|53300)/;

/** Whether the connection ended or could not be made, so that another try may go differently. */
export function isConnectionTrouble(error: unknown): boolean {
  return (
    error instanceof ConnectionTrouble ||
    (error instanceof pg.DatabaseError && CONNECTION_STATES.test(error.code ?? ""))
  );
}

class ConnectionTrouble extends Error {}

/** The driver's own failures are plain errors, which must be told from those of the rules. */
function fromDriver(error: unknown): never {
  if (error instanceof pg.DatabaseError) throw error;
  const { message, code } = error as NodeJS.ErrnoException;
  throw new ConnectionTrouble(message || code);
}

/** One borrowed connection. */
export interface Line {
  query(text: string, values?: readonly unknown[]): Promise<pg.QueryResult>;
  /** Several statements in one round trip. Returns the last one's rows. */
  script<Row>(statements: readonly string[]): Promise<Row[]>;
  /** A connection in any doubt is closed, not used again. */
  release(isSound: boolean): void;
}

/** A PostgreSQL server. Its URL stays in here: messages get only {@link address}. */
export class Server {
  /** Host, port and database. */
  readonly address: string;
  readonly #config: pg.ClientConfig;
  readonly #pool: pg.Pool;
  #hasConnected = false;

  constructor(url: string) {
    const parsed = URL.canParse(url) ? new URL(url) : undefined;
    // With an unescaped / ? or # in the password, part of it would be taken for the host or the path.
    if (
      parsed === undefined ||
      !/^postgres(ql)?:$/.test(parsed.protocol) ||
      (parsed.pathname + parsed.hash).includes("@")
    ) {
      throw badInput(
        "YD_DATABASE_URL is not a PostgreSQL URL.",
        "Write it like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any of @ / ? # in the password percent-encoded.",
      );
    }
    this.address = `${parsed.host || parsed.searchParams.get("host") || "localhost"}${parsed.pathname}`;
    // The modes then mean what they mean to psql.
    if (parsed.searchParams.has("sslmode")) parsed.searchParams.set("uselibpqcompat", "true");
    this.#config = {
      connectionString: parsed.href,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: ANSWER_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10 * SECOND,
      fallback_application_name: "yardmaster",
      types: {
        getTypeParser: (type: number) => (type === BIGINT ? Number : pg.types.getTypeParser(type)),
      } as pg.CustomTypesConfig,
    };
    this.#checkSettings(parsed.searchParams);
    this.#pool = new pg.Pool({ ...this.#config, max: MOST_CONNECTIONS, allowExitOnIdle: true });
    // A connection that breaks while idle is dropped; one in use fails its next query.
    this.#pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  /** The driver takes an unknown mode for the strictest, and reads the certificates only as it connects. */
  #checkSettings(settings: URLSearchParams): void {
    const refuse = (cause: string): YardmasterError =>
      badInput(
        `YD_DATABASE_URL cannot be used: ${cause}.`,
        `sslmode is one of ${TLS_MODES.join(", ")}; sslrootcert, sslcert and sslkey name files; a % in the password is written %25.`,
      );
    const mode = settings.get("sslmode");
    if (mode !== null && !TLS_MODES.includes(mode)) throw refuse("its sslmode is not a known one");
    if (mode === "verify-ca" && !settings.get("sslrootcert")) throw refuse("verify-ca needs sslrootcert");
    try {
      new pg.Client(this.#config);
    } catch (error) {
      throw refuse((error as Error).message);
    }
  }

  /** Runs `attempt` on a connection, and again on a new one if that is lost. A server that never answered fails at once. */
  async persevere<Result>(attempt: (line: Line) => Promise<Result>): Promise<Result> {
    for (let deadline: number | undefined; ; await pause(50 + Math.random() * 200)) {
      let line: Line | undefined;
      try {
        line = await this.#borrow();
        this.#hasConnected = true;
        const result = await attempt(line);
        line.release(true);
        return result;
      } catch (error) {
        const isLost = isConnectionTrouble(error);
        line?.release(
          !isLost &&
            (await line.query("rollback").then(
              () => true,
              () => false,
            )),
        );
        deadline ??= performance.now() + RECONNECT_PATIENCE_MS;
        const mayReturn =
          this.#hasConnected ||
          [STARTING_OR_STOPPING, TOO_MANY_CONNECTIONS].includes(systemCode(error) ?? "");
        if (!isLost || !mayReturn || this.#pool.ending || performance.now() > deadline)
          throw this.#explain(error);
      }
    }
  }

  async #borrow(): Promise<Line> {
    const client = await this.#pool.connect().catch(fromDriver);
    return {
      query: (text, values = []) => client.query(text, [...values]).catch(fromDriver),
      script: async (statements) =>
        [await client.query(statements.join(";\n")).catch(fromDriver)].flat().at(-1)?.rows ?? [],
      release: (isSound) => client.release(!isSound),
    };
  }

  /** A connection of its own, not yet opened, for listening. */
  listener(): pg.Client {
    return new pg.Client(this.#config);
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  /** Turns a failure of the server or the driver into one that a user can act on. */
  #explain(error: unknown): unknown {
    if (!(error instanceof pg.DatabaseError || error instanceof ConnectionTrouble)) return error;
    if (error instanceof pg.DatabaseError && error.code === LOCK_TIMEOUT) {
      return new YardmasterError(
        "STORE_BUSY",
        `Another client has held the project on ${this.address} for 30 s, so nothing was changed.`,
        "Try again.",
      );
    }
    if (NUL_IN_TEXT.includes(systemCode(error) ?? ""))
      return badInput("A name or text holds a NUL character, so it is not text.", "Pass UTF-8 text.");
    if (systemCode(error) === TOO_LARGE) {
      return new YardmasterError(
        "LIMIT_EXCEEDED",
        `PostgreSQL at ${this.address} cannot hold so long a value: ${error.message}. Nothing was changed.`,
        "Keep a task's labels together, and any glob, under 2,000 bytes.",
      );
    }
    return isConnectionTrouble(error)
      ? new YardmasterError(
          "STORE_UNREACHABLE",
          `PostgreSQL at ${this.address} cannot be reached: ${error.message}. Nothing was changed.`,
          "Check YD_DATABASE_URL, and that the server is up.",
        )
      : new YardmasterError(
          "FAILED",
          `PostgreSQL at ${this.address} refused: ${error.message}. Nothing was changed.`,
          "Check YD_DATABASE_URL, and that its user may create schemas in that database.",
        );
  }
}

export const { escapeIdentifier, escapeLiteral } = pg;
