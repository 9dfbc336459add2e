import { graphlib, layout } from "@dagrejs/dagre";
import type { GraphTask } from "@yardmaster/memory-core";

export const NODE = { width: 220, height: 84 };
/** Dagre keys plain objects by name, where an id such as `constructor` would clash. */
const PREFIX = "task ";
const GAP = 48;
/** The width over the height that the whole picture aims for. */
const ASPECT = 1.8;
/** A layout's time grows quickly with its links, so a dense graph is drawn with the first of them. */
export const MOST_LINKS = 400;

export interface Point {
  x: number;
  y: number;
}

/** `from` must be finished before `to`, as its dependency or its subtask. */
export interface Link {
  from: string;
  to: string;
  isSubtask: boolean;
}

/** All that a layout rests on. */
export interface Shape {
  ids: string[];
  links: Link[];
}

export interface Layout {
  width: number;
  height: number;
  /** Each node's top left corner. */
  places: Map<string, Point>;
  routes: (Link & { points: Point[] })[];
}

type Drawing = Pick<Layout, "places" | "routes">;

export function shapeOf(tasks: GraphTask[]): Shape {
  const ids = new Set(tasks.map(({ id }) => id));
  // A subtask that a sibling waits for is tied to its parent through that sibling.
  const parents = new Map(tasks.map(({ id, parent }) => [id, parent]));
  const tied = new Set(
    tasks.flatMap(({ dependsOn, parent }) => dependsOn.filter((id) => parents.get(id) === parent)),
  );
  const links = tasks.flatMap(({ id, dependsOn, parent }) => [
    ...dependsOn.filter((from) => ids.has(from)).map((from) => ({ from, to: id, isSubtask: false })),
    ...(parent !== null && ids.has(parent) && !tied.has(id)
      ? [{ from: id, to: parent, isSubtask: true }]
      : []),
  ]);
  return { ids: [...ids], links };
}

/** Lays out each connected part from left to right, and packs the parts in rows, those with leading ids first. */
export function layOut({ ids, links }: Shape, leading: string[]): Layout {
  const leads = (part: string[]): number => Number(part.some((id) => leading.includes(id)));
  const shape = { ids, links: links.slice(0, MOST_LINKS) };
  const parts = graphlib.alg
    .components(graphOf(shape))
    .map((names) => names.map((name) => name.slice(PREFIX.length)))
    .sort((a, b) => leads(b) - leads(a) || b.length - a.length)
    .map((ids) => layOutPart({ ids, links: shape.links.filter(({ to }) => ids.includes(to)) }));
  const area = parts.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
  const rowWidth = Math.max(Math.sqrt(area * ASPECT), ...parts.map(({ width }) => width));

  const whole: Layout = { width: 0, height: 0, places: new Map(), routes: [] };
  let corner: Point = { x: 0, y: 0 };
  for (const part of parts) {
    if (corner.x + part.width > rowWidth) corner = { x: 0, y: whole.height + GAP };
    const { places, routes } = moved(part, corner);
    for (const [id, place] of places) whole.places.set(id, place);
    whole.routes.push(...routes);
    whole.width = Math.max(whole.width, corner.x + part.width);
    whole.height = Math.max(whole.height, corner.y + part.height);
    corner = { x: corner.x + part.width + GAP, y: corner.y };
  }
  return whole;
}

function graphOf({ ids, links }: Shape): graphlib.Graph {
  const graph = new graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 20, edgesep: 8, ranksep: 48 });
  for (const id of ids) graph.setNode(PREFIX + id, { ...NODE });
  for (const { from, to } of links) graph.setEdge(PREFIX + from, PREFIX + to, {});
  return graph;
}

function layOutPart(shape: Shape): Layout {
  const graph = graphOf(shape);
  layout(graph);
  const places = new Map(
    shape.ids.map((id) => {
      const { x, y } = graph.node(PREFIX + id);
      return [id, { x: x - NODE.width / 2, y: y - NODE.height / 2 }];
    }),
  );
  const sideOf = (id: string, side: 1 | -1): Point => {
    const { x, y } = graph.node(PREFIX + id);
    return { x: x + (side * NODE.width) / 2, y };
  };
  const routes = shape.links.map((link) => {
    // Dagre gives a point in each gap between ranks and one in each rank crossed; a route runs level across the latter.
    const crossings = (graph.edge(PREFIX + link.from, PREFIX + link.to).points as Point[])
      .slice(1, -1)
      .filter((_, index) => index % 2 === 1)
      .flatMap(({ x, y }) => [-1, 1].map((side) => ({ x: x + (side * NODE.width) / 2, y })));
    return { ...link, points: [sideOf(link.from, 1), ...crossings, sideOf(link.to, -1)] };
  });
  return trimmed({ places, routes });
}

/** Dagre's own bounds leave out the routes that pass above and below the nodes. */
function trimmed({ places, routes }: Drawing): Layout {
  const corners = [...places.values()].flatMap(({ x, y }) => [
    { x, y },
    { x: x + NODE.width, y: y + NODE.height },
  ]);
  const points = [...corners, ...routes.flatMap((route) => route.points)];
  const top = points.reduce((least, { y }) => Math.min(least, y), Infinity);
  const bottom = points.reduce((most, { y }) => Math.max(most, y), -Infinity);
  return {
    width: Math.max(...corners.map(({ x }) => x)),
    height: bottom - top,
    ...moved({ places, routes }, { x: 0, y: -top }),
  };
}

function moved({ places, routes }: Drawing, by: Point): Drawing {
  const move = ({ x, y }: Point): Point => ({ x: x + by.x, y: y + by.y });
  return {
    places: new Map([...places].map(([id, place]) => [id, move(place)])),
    routes: routes.map((route) => ({ ...route, points: route.points.map(move) })),
  };
}
