import type { CheckpointDiff } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Route } from "../data/route.js";
import { useRead } from "../data/use-read.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Rest, Section } from "../parts/text.js";
import { counted } from "../parts/wording.js";
import { Shelf } from "./shelf.js";

const MOST_LISTED = 100;
const MOST_LINES = 2000;
const LINE_KINDS = [
  [/^(diff|index|\+\+\+|---) /, "heading"],
  [/^@@/, "hunk"],
  [/^\+/, "added"],
  [/^-/, "removed"],
] as const;

export function Checkpoints({ route }: { route: Route }): VNode {
  return (
    <Shelf
      route={route}
      reading={useRead("checkpoints", [])}
      rowOf={({ id, label, agent, fileCount, createdAt, automatic }) => ({
        title: label ?? id,
        snippet: `${counted(fileCount, "file")}, saved by ${agent}`,
        at: createdAt,
        tags: [automatic && "automatic"],
      })}
      Detail={Checkpoint}
      whenEmpty={
        <Empty
          title="No checkpoints in this workspace"
          hint="Save the files and the memory together with `agent-checkpoint save`."
        />
      }
    />
  );
}

/** Comparing reads the whole workspace, so it is done on request and not after every commit. */
function Checkpoint({ id, title }: { id: string; title: string }): VNode {
  const [round, setRound] = useState(0);
  return (
    <>
      <div class="heading">
        <h2>Changes since {title}</h2>
        <button type="button" onClick={() => setRound(round + 1)}>
          Compare again
        </button>
      </div>
      <Comparison key={round} id={id} />
    </>
  );
}

function Comparison({ id }: { id: string }): VNode {
  return <Loaded reading={useRead("diff", [id], { once: true })}>{(diff) => <Changes {...diff} />}</Loaded>;
}

function Changes({ files, patch, memory: { reversed } }: CheckpointDiff): VNode {
  return (
    <>
      <Section title="Files">
        {files.length === 0 && <p class="hint">No file has changed.</p>}
        {files.slice(0, MOST_LISTED).map(({ path, change }) => (
          <p key={path} class="line">
            <span class="title">{path}</span> <span class="tag">{change}</span>
          </p>
        ))}
        <Rest shown={MOST_LISTED} total={files.length} />
        {patch && <Patch lines={patch.trimEnd().split("\n")} />}
      </Section>
      <Section title="What a restore would reverse in the memory">
        {reversed.length === 0 && <p class="hint">Nothing.</p>}
        {reversed.slice(0, MOST_LISTED).map(({ kind, id, change }) => (
          <p key={`${kind} ${id}`} class="line">
            <span class="title">
              {kind} <b>{id}</b>
            </span>
            <span class="tag">{change}</span>
          </p>
        ))}
        <Rest shown={MOST_LISTED} total={reversed.length} />
      </Section>
    </>
  );
}

function Patch({ lines }: { lines: string[] }): VNode {
  return (
    <>
      <pre class="patch">
        {lines.slice(0, MOST_LINES).map((line, number) => (
          <span key={number} data-line={LINE_KINDS.find(([start]) => start.test(line))?.[1]}>
            {line}
            {"\n"}
          </span>
        ))}
      </pre>
      <Rest shown={MOST_LINES} total={lines.length} />
    </>
  );
}
