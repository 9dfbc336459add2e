import type { VNode } from "preact";
import type { Layout, Point } from "./layout.js";

interface EdgesProps {
  layout: Layout;
  criticalPath: string[];
  selected: string | undefined;
}

export function Edges({ layout, criticalPath, selected }: EdgesProps): VNode {
  const nextOnPath = new Map(criticalPath.map((id, index) => [id, criticalPath[index + 1]]));
  return (
    <svg class="edges" width={layout.width} height={layout.height} aria-hidden="true">
      {layout.routes.map(({ from, to, isSubtask, points }) => (
        <path
          key={`${from} ${to} ${isSubtask}`}
          d={arrowThrough(points)}
          data-subtask={isSubtask}
          data-critical={nextOnPath.get(from) === to}
          data-selected={from === selected || to === selected}
        />
      ))}
    </svg>
  );
}

function arrowThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const previous = points[index - 1];
    if (previous === undefined) return `M${x},${y}`;
    const middle = (previous.x + x) / 2;
    return `C${middle},${previous.y} ${middle},${y} ${x},${y}`;
  });
  return `${steps.join("")}m-6,-4l6,4l-6,4`;
}
