import type { Stint } from "@yardmaster/memory-core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useNow } from "../data/clock.js";
import { linkTo, type Route } from "../data/route.js";
import { Empty } from "../parts/loaded.js";
import { span } from "../parts/wording.js";
import type { State } from "../tasks/state.js";

const HOUR = 3_600_000;
const REACHES = { "10 min": HOUR / 6, Hour: HOUR, Day: 24 * HOUR, All: Infinity };
const TICKS = [0, 0.5, 1];
const COLOURS: Partial<Record<string, State>> = { done: "done", review: "review", fail: "failed" };

const startOf = ({ from }: Stint): number => Date.parse(from);

/** Who held what and when: a row for each agent, with more lanes where its claims overlap. */
export function Timeline({ stints, route }: { stints: Stint[]; route: Route }): VNode {
  const now = useNow();
  const [reach, setReach] = useState(Infinity);
  if (stints.length === 0)
    return <Empty title="No task has been claimed yet" hint="Each claim becomes a bar here." />;

  const endOf = ({ until }: Stint): number => (until === null ? now : Date.parse(until));
  const end = Math.max(...stints.map(endOf));
  const start = Math.max(Math.min(...stints.map(startOf), end - 1000), end - reach);
  const shown = stints.filter((stint) => endOf(stint) >= start).sort((a, b) => startOf(a) - startOf(b));
  const share = (ms: number): string => `${(100 * ms) / (end - start)}%`;
  const format = new Intl.DateTimeFormat(
    undefined,
    end - start > 24 * HOUR || now - start > 24 * HOUR
      ? { dateStyle: "medium", timeStyle: "short" }
      : { timeStyle: "medium" },
  );

  return (
    <div class="box timeline">
      <div class="tabs">
        {Object.entries(REACHES).map(([name, ms]) => (
          <button key={name} type="button" aria-pressed={ms === reach} onClick={() => setReach(ms)}>
            {name}
          </button>
        ))}
      </div>
      {[...new Set(shown.map(({ agent }) => agent))].sort().map((agent) => (
        <div key={agent} class="track">
          <b title={agent}>{agent}</b>
          <div>
            {lanesOf(shown.filter((stint) => stint.agent === agent)).map((lane) => (
              <div key={`${lane[0]?.task} ${lane[0]?.from}`} class="lane">
                {lane.map((stint) => (
                  <a
                    key={`${stint.task} ${stint.from}`}
                    class={`bar ${stint.until === null ? "claimed" : (COLOURS[stint.outcome ?? ""] ?? "cancelled")}`}
                    href={linkTo({ ...route, task: stint.task })}
                    title={`${stint.title}: ${stint.outcome ?? "held"}, ${span(endOf(stint) - startOf(stint))}`}
                    style={{
                      right: share(end - endOf(stint)),
                      width: share(endOf(stint) - Math.max(startOf(stint), start)),
                    }}
                  >
                    {stint.title}
                  </a>
                ))}
              </div>
            ))}
          </div>
        </div>
      ))}
      <div class="axis">
        {TICKS.map((tick) => (
          <span key={tick}>{format.format(start + tick * (end - start))}</span>
        ))}
      </div>
    </div>
  );
}

/** Deals stints, earliest first, into as few lanes as keep them apart. */
function lanesOf(stints: Stint[]): Stint[][] {
  const lanes: Stint[][] = [];
  for (const stint of stints) {
    const free = lanes.find((lane) => {
      const until = lane.at(-1)?.until;
      return until != null && until <= stint.from;
    });
    if (free === undefined) lanes.push([stint]);
    else free.push(stint);
  }
  return lanes;
}
