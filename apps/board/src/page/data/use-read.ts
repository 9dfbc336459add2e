import { useLayoutEffect, useState } from "preact/hooks";
import type { Answer, Reads } from "../../api.js";
import { addressOf } from "./address.js";
import { onChange } from "./live.js";

export interface Failure {
  message: string;
  hint?: string;
}

/** With neither field, the first answer is still on its way. */
export interface Reading<Value> {
  answer?: Value;
  failure?: Failure;
}

interface ReadOptions {
  /** For a read that is too costly to repeat after every commit. */
  once?: boolean;
  /** Also asks this often, for what changes without a commit. */
  everyMs?: number;
}

const UNREACHABLE: Failure = { message: "The board did not answer.", hint: "Is `yd board` still running?" };

/** One of the server's reads, kept up to date. Changes during a fetch lead to one more fetch after it. */
export function useRead<Name extends keyof Reads>(
  name: Name,
  words: readonly string[],
  { once = false, everyMs }: ReadOptions = {},
): Reading<Answer<Name>> {
  const address = addressOf(`/api/${name}`, words);
  const [latest, setLatest] = useState<Reading<Answer<Name>> & { address?: string }>({});

  useLayoutEffect(() => {
    const ending = new AbortController();
    let isFetching = false;
    let isOutdated = false;
    let isAnswered = false;

    const refresh = async (): Promise<void> => {
      isOutdated = true;
      if (isFetching) return;
      isFetching = true;
      while (isOutdated && !(once && isAnswered) && !ending.signal.aborted) {
        isOutdated = false;
        try {
          const response = await fetch(address, { signal: ending.signal });
          const body = await response.json();
          isAnswered = response.ok;
          setLatest(response.ok ? { address, answer: body } : { address, failure: body.error });
        } catch {
          // What is on show stays, under the banner that says that the connection is lost.
          if (!ending.signal.aborted)
            setLatest((shown) => (shown.address === address ? shown : { address, failure: UNREACHABLE }));
        }
      }
      isFetching = false;
    };

    void refresh();
    const stopListening = onChange(refresh);
    const timer = everyMs === undefined ? undefined : window.setInterval(refresh, everyMs);
    return () => {
      ending.abort();
      stopListening();
      clearInterval(timer);
    };
  }, [address, once, everyMs]);

  return latest.address === address ? latest : {};
}
