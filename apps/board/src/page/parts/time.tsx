import type { VNode } from "preact";
import { useNow } from "../data/clock.js";
import { span } from "./wording.js";

/** Less than a runner, which renews its one-minute lease, ever has left. */
const SHORT_LEASE_MS = 30_000;

export function Ago({ at }: { at: string }): VNode {
  const elapsed = useNow() - Date.parse(at);
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {elapsed < 10_000 ? "just now" : `${span(elapsed)} ago`}
    </time>
  );
}

export function Lease({ until }: { until: string }): VNode {
  const left = Date.parse(until) - useNow();
  return (
    <time class={left < SHORT_LEASE_MS ? "lease short" : "lease"} dateTime={until}>
      {left > 0 ? `${span(left)} left` : "lease lapsed"}
    </time>
  );
}
