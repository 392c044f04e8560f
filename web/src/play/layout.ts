// Where a graph goes in a picture: a tree grows up from the ground, and each other edge takes the
// route that keeps farthest from what is already there.

import { type Curve, type Point, arc, distance, loop } from "./curves.js";

export type Edge = [string, string];

export interface Layout {
  vertices: Map<string, Point>;
  /** One for each edge. */
  curves: Curve[];
  left: number;
  width: number;
  height: number;
}

const GROUND = "0";
const STEP = 64;
const MARGIN = 28;
const LOOP_REACH = 38;
/** The room that an edge wants on each side. */
const GAP = 16;
export const VERTEX_RADIUS = 10;

/** Grows slowly, so that even the widest detour costs less than lying on another edge. */
function costOf(detour: number): number {
  return 0.12 * Math.sqrt(detour);
}

/** The children of each vertex in a breadth-first walk from the ground. */
function spanningTree(edges: Edge[]): Map<string, string[]> {
  const children = new Map<string, string[]>([[GROUND, []]]);
  for (const [vertex, own] of children) {
    for (const [a, b] of edges) {
      const other = a === vertex ? b : b === vertex ? a : vertex;
      if (children.has(other)) continue;
      children.set(other, []);
      own.push(other);
    }
  }
  return children;
}

/** The routes of an edge that stray this many gaps from the plainest. No `from` means the ground. */
function routes(from: Point | undefined, to: Point, detour: number): Curve[] {
  if (from === to) {
    return [0, 1, -1, 2, -2, 3, -3].map((turn) =>
      loop(to, LOOP_REACH + GAP * detour, (turn * Math.PI) / 4),
    );
  }
  return [GAP * detour, -GAP * detour].map((aside) =>
    from ? arc(from, to, aside) : arc([to[0] + 1.5 * aside, 0], to),
  );
}

/** From 0 for a curve in the clear to 2 for a hidden one, and more for one through a vertex. */
function crowding(curve: Curve, others: Curve[], obstacles: Point[]): number {
  const inner = curve.points.slice(1, -1);
  if (inner.some(([, y]) => y > 0)) return Infinity;
  const nearness = inner.map(
    (point) => (1 - others.reduce((least, other) => distance(point, other, least), GAP) / GAP) ** 2,
  );
  const crossed = obstacles.filter((vertex) => distance(vertex, curve, GAP) < GAP - 1);
  // An edge is picked at its clearest point, so that counts as much as all the rest.
  return crossed.length + Math.min(...nearness) + nearness.reduce((a, b) => a + b) / inner.length;
}

function bestRoute(from: Point | undefined, to: Point, others: Curve[], vertices: Point[]): Curve {
  const obstacles = vertices.filter((vertex) => vertex !== from && vertex !== to);
  let best: { curve?: Curve; cost: number } = { cost: Infinity };
  for (let detour = 0; costOf(detour) < best.cost && detour <= others.length + 4; detour++) {
    for (const curve of routes(from, to, detour)) {
      const cost = costOf(detour) + crowding(curve, others, obstacles);
      if (cost < best.cost) best = { curve, cost };
    }
  }
  return best.curve as Curve;
}

/** The ground is the line y = 0, and up is negative. */
export function layOut(edges: Edge[]): Layout {
  const children = spanningTree(edges);
  const vertices = new Map<string, Point>();
  let leaves = 0;
  const place = (vertex: string, depth: number): number => {
    const xs = (children.get(vertex) ?? []).map((child) => place(child, depth + 1));
    const x = xs.length > 0 ? (Math.min(...xs) + Math.max(...xs)) / 2 : STEP * ++leaves;
    vertices.set(vertex, [x, -STEP * depth]);
    return x;
  };
  children.get(GROUND)?.forEach((child) => place(child, 1));

  const curves: Curve[] = [];
  const isBranch = ([a, b]: Edge): boolean => children.get(a)?.includes(b) ?? false;
  // The ground comes first in an edge, and a parent before its child.
  const ordered = edges.map(([a, b]): Edge => (b === GROUND || isBranch([b, a]) ? [b, a] : [a, b]));
  const ends = ([a, b]: Edge): [Point | undefined, Point] => [
    vertices.get(a),
    vertices.get(b) as Point,
  ];
  ordered.forEach((edge, index) => {
    const isFirst = ordered.findIndex((other) => other.join() === edge.join()) === index;
    const [from, to] = ends(edge);
    if (edge[1] === GROUND) curves[index] = loop([STEP * ++leaves, 0], LOOP_REACH);
    else if (isFirst && isBranch(edge)) curves[index] = arc(from ?? [to[0], 0], to);
  });
  ordered.forEach((edge, index) => {
    curves[index] ??= bestRoute(...ends(edge), curves.filter(Boolean), [...vertices.values()]);
  });

  const points = curves.flatMap(({ points }) => points);
  const xs = [STEP / 2, (3 * STEP) / 2, ...points.map(([x]) => x)];
  const left = Math.min(...xs) - MARGIN;
  const height = MARGIN - Math.min(0, ...points.map(([, y]) => y));
  return { vertices, curves, left, width: Math.max(...xs) + MARGIN - left, height };
}
