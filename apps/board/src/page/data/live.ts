import { useLayoutEffect, useState } from "preact/hooks";
import { addressOf } from "./address.js";

export type Connection = "connecting" | "live" | "lost" | "refused";

const RETRY_MS = 1000;

const listeners = new Set<() => void>();

/** Calls `listener` after each commit and each reconnection, until the returned function is called. */
export function onChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Keeps the page's one event stream open, and tells how it fares. */
export function useConnection(): Connection {
  const [connection, setConnection] = useState<Connection>("connecting");
  useLayoutEffect(() => {
    let source: EventSource;
    let retry: number | undefined;
    const connect = (): void => {
      source = new EventSource(addressOf("/events"));
      source.onmessage = () => {
        setConnection("live");
        for (const listener of listeners) listener();
      };
      source.onerror = () => {
        // A browser closes the stream for good only when the server answers with something else.
        setConnection(source.readyState === EventSource.CLOSED ? "refused" : "lost");
        source.close();
        retry = window.setTimeout(connect, RETRY_MS);
      };
    };
    connect();
    return () => {
      clearTimeout(retry);
      source.close();
    };
  }, []);
  return connection;
}
