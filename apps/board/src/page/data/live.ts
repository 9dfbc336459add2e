import { useLayoutEffect, useState } from "preact/hooks";
import { addressOf } from "./address.js";

export type Connection = "connecting" | "live" | "lost" | "refused";

const RETRY_MS = 1000;
/** No commit announces that a lease, reservation or deferral ran out, or that a failed read would now work. */
const RECHECK_MS = 5000;

const listeners = new Set<() => void>();

/** Calls `listener` whenever a read may be out of date, until the returned function is called. */
export function onChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function announce(): void {
  for (const listener of listeners) listener();
}

/** Keeps the page's one event stream open while the page is in sight, and tells how it fares. */
export function useConnection(): Connection {
  const [connection, setConnection] = useState<Connection>("connecting");
  useLayoutEffect(() => {
    let stream: EventSource | undefined;
    let retry: number | undefined;
    const disconnect = (): void => {
      clearTimeout(retry);
      stream?.close();
    };
    const connect = (): void => {
      disconnect();
      // A browser allows six connections to a server, so six tabs with a stream each would stall every read.
      if (document.hidden) return;
      const source = new EventSource(addressOf("/events"));
      stream = source;
      source.onmessage = () => {
        setConnection("live");
        announce();
      };
      source.onerror = () => {
        // A browser closes the stream for good only when the server answers with something else.
        setConnection(source.readyState === EventSource.CLOSED ? "refused" : "lost");
        source.close();
        retry = window.setTimeout(connect, RETRY_MS);
      };
    };
    connect();
    document.addEventListener("visibilitychange", connect);
    const recheck = setInterval(() => {
      if (stream?.readyState === EventSource.OPEN) announce();
    }, RECHECK_MS);
    return () => {
      clearInterval(recheck);
      document.removeEventListener("visibilitychange", connect);
      disconnect();
    };
  }, []);
  return connection;
}
