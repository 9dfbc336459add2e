import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { counted, figure } from "./wording.js";

const FIRST_CHARACTERS = 20_000;

/** Stored text, just as it was written. A long one is cut until the reader asks for the rest. */
export function Prose({ text }: { text: string }): VNode {
  const [isWhole, setWhole] = useState(false);
  const hidden = isWhole ? 0 : text.length - FIRST_CHARACTERS;
  return (
    <>
      <p class="prose">{(isWhole ? text : text.slice(0, FIRST_CHARACTERS)).trim()}</p>
      {hidden > 0 && (
        <button type="button" class="more" onClick={() => setWhole(true)}>
          Show {counted(hidden, "more character")}
        </button>
      )}
    </>
  );
}

/** Advice in the product's own words, whose commands stand between backticks. */
export function Hint({ text }: { text: string }): VNode {
  return (
    <p class="hint">
      {text.split("`").map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}
    </p>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Tags({ names }: { names: readonly string[] }): VNode {
  return (
    <>
      {names.map((name) => (
        <span key={name} class="tag">
          {name}
        </span>
      ))}
    </>
  );
}

/** Says how much of a list is left out, if any is. */
export function Rest({ shown, total }: { shown: number; total: number }): VNode | null {
  return total > shown ? <p class="hint rest">and {figure(total - shown)} more</p> : null;
}
