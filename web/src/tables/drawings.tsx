// A table as numbers, or as a picture.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Cell } from "../arrows.js";
import type { Table } from "../worker/tables.js";
import { KINDS, operand } from "./kinds.js";

interface DrawingProps {
  table: Table;
  cell: Cell;
  hover: (cell: Cell) => void;
  keep: (cell: Cell) => void;
}

export function Numbers({
  table: { kind, size, rows, picture },
  cell,
  hover,
  keep,
}: DrawingProps): JSX.Element {
  const tint = (row: number, column: number): string => {
    const at = 4 * (row * size + column);
    return `rgb(${picture.data.subarray(at, at + 3).join(" ")} / var(--tint))`;
  };
  const mark = (isOn: boolean): string => (isOn ? "chosen" : "");
  return (
    <table class="numbers">
      <thead>
        <tr>
          <th scope="col">{KINDS[kind].sign}</th>
          {rows.map((_, column) => (
            <th scope="col" class={mark(column === cell[1])}>
              {operand(kind, column)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((values, row) => (
          <tr>
            <th scope="row" class={mark(row === cell[0])}>
              {operand(kind, row)}
            </th>
            {[...values].map((value, column) => (
              <td
                class={mark(row === cell[0] && column === cell[1])}
                style={{ background: tint(row, column) }}
                onPointerMove={() => hover([row, column])}
                onClick={() => keep([row, column])}
              >
                {value}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Picture({
  table: { kind, size, picture },
  cell,
  hover,
  keep,
}: DrawingProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext("2d")?.putImageData(picture, 0, 0), [picture]);
  const under = (event: MouseEvent): Cell => {
    const { top, left, width } = (event.currentTarget as Element).getBoundingClientRect();
    return [(size * (event.clientY - top)) / width, (size * (event.clientX - left)) / width];
  };
  const share = (count: number): string => `${(100 * count) / size}%`;
  return (
    <div class="picture">
      <canvas
        ref={canvas}
        width={size}
        height={size}
        role="img"
        aria-label={`${KINDS[kind].title}, coloured by value`}
        onPointerMove={(event) => hover(under(event))}
        onClick={(event) => keep(under(event))}
      />
      <span
        class="chosen"
        style={{ top: share(cell[0]), left: share(cell[1]), width: share(1), height: share(1) }}
      />
    </div>
  );
}
