// What the boards share.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { type Cell, afterKey } from "../arrows.js";
import type { Scene } from "../worker/play.js";

export interface BoardProps {
  scene: Scene;
  isYours: (turn: number) => boolean;
  isYourTurn: boolean;
  hinted?: string;
  play: (move: string) => void;
}

/** The numbers in a move's text. */
export function numbersIn(move: string | undefined): number[] {
  return move?.match(/\d+/g)?.map(Number) ?? [];
}

/** The names whose conditions hold, as a `class`. */
export function classes(conditions: Record<string, boolean | undefined>): string {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/** The library's own drawing and text, for a position that is too large to point at. */
export function Drawing({ scene }: { scene: Scene }): JSX.Element {
  return (
    <div class="drawing">
      <div role="group" aria-label="The position now" tabIndex={0}>
        <pre>{scene.drawing}</pre>
        <p>
          As text: <code>{scene.text}</code>
        </p>
      </div>
      <p class="note">This position is too large to point at, so type the moves.</p>
    </div>
  );
}

const MOST_SIDE = 20;

/** The rows of a board that is small enough to point at. */
export function smallRows({ board }: Scene): string[] | undefined {
  const rows = board && "rows" in board ? board.rows : undefined;
  return rows && rows.length <= MOST_SIDE && rows.every((row) => row.length <= MOST_SIDE)
    ? rows
    : undefined;
}

export interface Square {
  label: string;
  class: string;
  /** Missing where there is nothing to do. */
  choose?: () => void;
}

interface GridProps {
  label: string;
  class: string;
  rows: Square[][];
  /** What stands before a row. By default, rows and columns are numbered as moves name them. */
  heading?: (row: number) => JSX.Element;
}

/** Rows of buttons with one stop for the Tab key, and arrow keys within. */
export function Grid({ label, class: style, rows, heading }: GridProps): JSX.Element {
  const widths = rows.map((row) => row.length);
  const columns = Math.max(0, ...widths);
  const [focus, setFocus] = useState<Cell>([widths.findIndex(Boolean), 0]);
  const move = (event: KeyboardEvent): void => {
    const next = afterKey(event, focus, widths);
    const grid = event.currentTarget as Element;
    if (next)
      grid.querySelectorAll(".squares")[next[0]]?.querySelectorAll("button")[next[1]]?.focus();
  };
  return (
    <div
      class={`grid ${style}`}
      style={{ "--columns": columns }}
      role="group"
      aria-label={label}
      onKeyDown={move}
    >
      {!heading && (
        <div class="coordinates" aria-hidden="true">
          {Array.from({ length: columns }, (_, column) => (
            <span>{column + 1}</span>
          ))}
        </div>
      )}
      {rows.map((squares, row) => (
        <div>
          <span class="heading">{heading?.(row) ?? row + 1}</span>
          <div class="squares">
            {squares.map((square, column) => (
              <button
                class={square.class}
                aria-label={square.label}
                aria-disabled={!square.choose}
                tabIndex={row === focus[0] && column === focus[1] ? 0 : -1}
                onFocus={() => setFocus([row, column])}
                onClick={square.choose}
              />
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}
