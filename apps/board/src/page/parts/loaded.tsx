import type { ComponentChildren, VNode } from "preact";
import type { Reading } from "../data/use-read.js";
import { Hint } from "./text.js";

interface LoadedProps<Value> {
  reading: Reading<Value>;
  children: (answer: Value) => ComponentChildren;
}

export function Loaded<Value>({ reading: { answer, failure }, children }: LoadedProps<Value>): VNode {
  if (answer !== undefined) return <>{children(answer)}</>;
  if (failure === undefined) return <p class="loading">Loading…</p>;
  return <Empty title={failure.message} hint={failure.hint} />;
}

export function Empty({ title, hint }: { title: string; hint?: string }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {hint && <Hint text={hint} />}
    </div>
  );
}
