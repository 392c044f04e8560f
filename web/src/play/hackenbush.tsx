import type { Board } from "nimfield";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { afterKey } from "../arrows.js";
import { type BoardProps, Drawing, classes } from "./board.js";
import { type Curve, distance } from "./curves.js";
import { type Edge, VERTEX_RADIUS, layOut } from "./layout.js";

const MOST_EDGES = 60;
const BELOW_GROUND = 24;
/** Any smaller, and a finger could not pick an edge; a wider picture scrolls. */
const LEAST_SCALE = 0.6;
/** How far from an edge a click may land. */
const REACH = 24;

function edgesOf(board: Board | null): Edge[] {
  return board && "edges" in board ? board.edges.map((ends) => ends.map(String) as Edge) : [];
}

function nameOf(edge: Edge): string {
  return edge.join("-");
}

/** Which of the first edges still stand. Parallel ones share a name, and those in `cuts` go first. */
function standingIndices(names: string[], standing: string[], cuts: number[]): number[] {
  const found: number[] = [];
  for (const name of standing) {
    const left = [...names.keys()].filter(
      (index) => names[index] === name && !found.includes(index),
    );
    found.push(left.find((index) => !cuts.includes(index)) ?? (left[0] as number));
  }
  return found;
}

/** The edges are in one row, as far as the arrow keys go. */
function moveFocus(event: KeyboardEvent): void {
  const edges = [...(event.currentTarget as Element).querySelectorAll<SVGElement>(".edge")];
  const at = edges.indexOf(event.target as SVGElement);
  const next = afterKey(event, [0, at], [edges.length]);
  if (next) edges[next[1]]?.focus();
}

/** The index of the edge nearest the pointer, or -1 if none is in reach. */
function nearest(event: MouseEvent, curves: Curve[]): number {
  const toPicture = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  const distances = curves.map((curve) => distance([x, y], curve, Infinity));
  return distances.indexOf(Math.min(REACH, ...distances));
}

export function HackenbushBoard(props: BoardProps): JSX.Element {
  const isSmall = edgesOf(props.scene.firstBoard).length <= MOST_EDGES;
  return isSmall ? <Graph {...props} /> : <Drawing scene={props.scene} />;
}

function Graph({ scene, isYourTurn, hinted, play }: BoardProps): JSX.Element {
  const [chosen, setChosen] = useState<number[]>([]);
  const [pointed, point] = useState(-1);
  const edges = edgesOf(scene.firstBoard);
  const { vertices, curves, left, width, height } = useMemo(() => layOut(edges), [scene.start]);
  const standing = edgesOf(scene.board);
  const ends = new Set(standing.flat());
  const names = edges.map(nameOf);
  // An undone move's choice no longer counts.
  const cuts = chosen.slice(0, scene.played.length);
  const stand = standingIndices(names, standing.map(nameOf), cuts);

  const isLegal = (index: number): boolean => isYourTurn && stand.includes(index);
  const cut = (index: number): void => {
    if (!isLegal(index)) return;
    setChosen([...scene.played.map((_, turn) => cuts[turn] ?? -1), index]);
    play(names[index] as string);
  };
  // Edges let the pointer through, so a click on one comes from a screen reader.
  const click = (event: MouseEvent): void => {
    const drawn = [...(event.currentTarget as Element).querySelectorAll(".edge")];
    const named = drawn.indexOf(event.target as Element);
    cut(named < 0 ? nearest(event, curves) : named);
  };

  const draw = (move: string, index: number): JSX.Element => {
    const stands = stand.includes(index);
    const press = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      cut(index);
    };
    const isLast = !stands && move === scene.played.at(-1)?.move;
    return (
      <g
        class={classes({
          edge: true,
          gone: !stands,
          hinted: stands && move === hinted,
          last: isLast,
          pointed: index === pointed && isLegal(index),
        })}
        role="button"
        aria-label={stands ? `Cut the edge ${move}` : `The edge ${move} is gone`}
        aria-disabled={!isLegal(index)}
        tabindex={stands ? 0 : -1}
        onKeyDown={press}
      >
        <path class="halo" d={curves[index]?.path} />
        <path d={curves[index]?.path} />
      </g>
    );
  };
  return (
    <svg
      class="hackenbush"
      viewBox={`${left} ${-height} ${width} ${height + BELOW_GROUND}`}
      width={1.25 * width}
      style={{ minWidth: LEAST_SCALE * width }}
      role="group"
      aria-label="Graph"
      onKeyDown={moveFocus}
      onClick={click}
      onPointerMove={(event) => point(nearest(event, curves))}
      onPointerLeave={() => point(-1)}
    >
      <g aria-hidden="true">
        <rect class="ground" x={left} width={width} height={BELOW_GROUND} />
        <text x={left + width / 2} y={BELOW_GROUND / 2}>
          the ground, 0
        </text>
      </g>
      {names.map(draw)}
      {[...vertices].map(([name, [x, y]]) => (
        <g class={classes({ vertex: true, gone: !ends.has(name) })} aria-hidden="true">
          <circle cx={x} cy={y} r={VERTEX_RADIUS} />
          <text x={x} y={y}>
            {name}
          </text>
        </g>
      ))}
    </svg>
  );
}
