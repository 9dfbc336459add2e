import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Layout, NODE, type Point } from "./layout.js";

const MARGIN = 32;
const STEP = 80;
const ZOOM_STEP = 1.3;
/** The graph opens no smaller than this, at which titles can still be read. */
const LEGIBLE_SCALE = 0.8;

interface ViewportProps {
  layout: Layout;
  /** The picture is framed anew when this changes, and otherwise stays where the reader put it. */
  subject: string;
  /** The node to open on, if the picture is too large to show whole. */
  start: string | undefined;
  selected: string | undefined;
  children: ComponentChildren;
}

/** Pans and zooms its children by pointer, touch and keyboard. */
export function Viewport({ layout, subject, start, selected, children }: ViewportProps): VNode {
  const frame = useRef<HTMLElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const behaviour = useMemo(() => zoom<HTMLElement, unknown>().scaleExtent([0.05, 2]).clickDistance(4), []);
  const target = (): ReturnType<typeof select<HTMLElement, unknown>> => select(frame.current as HTMLElement);

  const fit = (leastScale = 0): void => {
    const { clientWidth, clientHeight } = frame.current as HTMLElement;
    const whole = Math.min(
      (clientWidth - 2 * MARGIN) / layout.width,
      (clientHeight - 2 * MARGIN) / layout.height,
      1,
    );
    const scale = Math.max(whole, leastScale);
    const focus: Point = layout.places.get(start ?? "") ?? { x: 0, y: 0 };
    const offset = (room: number, size: number, at: number): number => {
      if (size * scale <= room - MARGIN) return (room - size * scale) / 2;
      if ((at + NODE.width) * scale <= room - MARGIN) return MARGIN;
      return Math.max(room / 4 - at * scale, room - MARGIN - size * scale);
    };
    const framed = zoomIdentity.translate(
      offset(clientWidth, layout.width, focus.x),
      offset(clientHeight, layout.height, focus.y),
    );
    behaviour.transform(target(), framed.scale(scale));
  };

  const reveal = (node: Element | null | undefined): void => {
    const place = layout.places.get(node?.closest<HTMLElement>("[data-node]")?.dataset.node ?? "");
    if (!node || place === undefined) return;
    const [inner, outer] = [
      node.getBoundingClientRect(),
      (frame.current as HTMLElement).getBoundingClientRect(),
    ];
    if (
      inner.left < outer.left ||
      inner.right > outer.right ||
      inner.top < outer.top ||
      inner.bottom > outer.bottom
    )
      behaviour.translateTo(target(), place.x + NODE.width / 2, place.y + NODE.height / 2);
  };

  const actions: Record<string, () => void> = {
    ArrowLeft: () => behaviour.translateBy(target(), STEP, 0),
    ArrowRight: () => behaviour.translateBy(target(), -STEP, 0),
    ArrowUp: () => behaviour.translateBy(target(), 0, STEP),
    ArrowDown: () => behaviour.translateBy(target(), 0, -STEP),
    "+": () => behaviour.scaleBy(target(), ZOOM_STEP),
    "-": () => behaviour.scaleBy(target(), 1 / ZOOM_STEP),
    "0": () => fit(),
  };

  useLayoutEffect(() => {
    behaviour.on("zoom", ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
      sheet.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
    });
    target().call(behaviour);
  }, []);
  useLayoutEffect(() => fit(LEGIBLE_SCALE), [subject]);
  useLayoutEffect(() => reveal(sheet.current?.querySelector("[aria-current]")), [selected]);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isElsewhere = event.target instanceof Element && event.target.closest("input, aside") !== null;
      if (!isElsewhere && !event.ctrlKey && !event.metaKey && !event.altKey) actions[event.key]?.();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <>
      <section
        class="viewport"
        aria-label="Dependency graph"
        ref={frame}
        onFocusIn={() => reveal(sheet.current?.querySelector(":focus-visible"))}
      >
        <div class="sheet" ref={sheet}>
          {children}
        </div>
      </section>
      <div class="zoom">
        <button type="button" aria-label="Zoom out" onClick={actions["-"]}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={actions["+"]}>
          +
        </button>
        <button type="button" onClick={actions["0"]}>
          Fit
        </button>
      </div>
    </>
  );
}
