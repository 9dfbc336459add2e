import type { VNode } from "preact";
import { useRead } from "../data/use-read.js";
import { Prose, Rest, Section } from "../parts/text.js";
import { Ago } from "../parts/time.js";

const TAIL_CHARACTERS = 20_000;
/** Output goes to a file, so no commit announces it. */
const WHILE_HELD_MS = 1500;

export function RunnerLog({ id, isHeld }: { id: string; isHeld: boolean }): VNode | null {
  const { answer } = useRead("log", [id], { everyMs: isHeld ? WHILE_HELD_MS : undefined });
  if (answer === undefined || answer.total === 0) return null;
  return (
    <Section title="Runner log">
      {answer.items.toReversed().map(({ id, number, agent, outcome, startedAt, cause, output }) => (
        <div key={id} class="entry">
          <p class="meta wrap">
            <b>Attempt {number}</b> <span>{agent}</span> <Ago at={startedAt} />
            <span class="tag">{outcome ?? "running"}</span>
          </p>
          {cause !== null && <Prose text={cause} />}
          {output !== "" && (
            <div class="log">
              <pre>{output.length > TAIL_CHARACTERS ? `…${output.slice(-TAIL_CHARACTERS)}` : output}</pre>
            </div>
          )}
        </div>
      ))}
      <Rest shown={answer.items.length} total={answer.total} />
    </Section>
  );
}
