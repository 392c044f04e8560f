// Cubic Bézier curves, and distances to them.

export type Point = [x: number, y: number];

export interface Curve {
  /** For SVG. */
  path: string;
  /** From one end to the other, close enough to be joined by straight lines. */
  points: Point[];
  /** The corners of a box round the points. */
  low: Point;
  high: Point;
}

const PIECES = 16;

function cubic(a: Point, b: Point, c: Point, d: Point): Curve {
  const points = Array.from({ length: PIECES + 1 }, (_, piece): Point => {
    const [t, s] = [piece / PIECES, 1 - piece / PIECES];
    const along = (axis: 0 | 1): number =>
      s ** 3 * a[axis] + 3 * s * t * (s * b[axis] + t * c[axis]) + t ** 3 * d[axis];
    return [along(0), along(1)];
  });
  const corner = (pick: typeof Math.min): Point => [
    pick(...points.map(([x]) => x)),
    pick(...points.map(([, y]) => y)),
  ];
  return {
    path: `M${a.join()} C${b.join()} ${c.join()} ${d.join()}`,
    points,
    low: corner(Math.min),
    high: corner(Math.max),
  };
}

/** A curve whose middle is `bulge` to one side of the straight line. */
export function arc([x0, y0]: Point, [x1, y1]: Point, bulge = 0): Curve {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const aside = (4 / 3) * (bulge / Math.hypot(dx, dy));
  const handle = (t: number): Point => [x0 + t * dx + aside * dy, y0 + t * dy - aside * dx];
  return cubic([x0, y0], handle(1 / 4), handle(3 / 4), [x1, y1]);
}

/** A loop whose tip is `reach` away, at an angle from straight up. */
export function loop([x, y]: Point, reach: number, angle = 0): Curve {
  const spread = 0.65;
  const length = (4 / 3) * (reach / Math.cos(spread));
  const handle = (turn: number): Point => [
    x + length * Math.sin(turn),
    y - length * Math.cos(turn),
  ];
  return cubic([x, y], handle(angle - spread), handle(angle + spread), [x, y]);
}

/** The distance, or `limit` if that is less. */
export function distance([x, y]: Point, { points, low, high }: Curve, limit: number): number {
  if (Math.max(low[0] - x, x - high[0], low[1] - y, y - high[1]) >= limit) return limit;
  let least = limit ** 2;
  for (let piece = 0; piece < PIECES; piece++) {
    const from = points[piece] as Point;
    const to = points[piece + 1] as Point;
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    const along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy);
    const t = Math.max(0, Math.min(along, 1));
    least = Math.min(least, (from[0] + t * dx - x) ** 2 + (from[1] + t * dy - y) ** 2);
  }
  return Math.sqrt(least);
}
