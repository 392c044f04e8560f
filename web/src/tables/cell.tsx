// The chosen row and column. They follow the size that was asked for, and never wait for its table.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Cell } from "../arrows.js";
import { TextField } from "../controls.js";

export function wholeNumber(text: string): number | undefined {
  return /^\s*\d+\s*$/.test(text) ? Number(text) : undefined;
}

/** The nearest cell of a table. */
export function inside(size: number, [row, column]: number[]): Cell {
  const within = (index = 0): number => Math.max(0, Math.min(Math.floor(index) || 0, size - 1));
  return [within(row), within(column)];
}

interface Props {
  size: number;
  /** It may lie outside the table, and comes back when the table grows. */
  cell: Cell;
  choose: (cell: Cell) => void;
}

/** Text that the address cannot hold. It stays until another index than `at` is chosen. */
interface Draft {
  text: string;
  at: number;
}

const AXES = [0, 1] as const;

export function CellFields({ size, cell, choose }: Props): JSX.Element {
  const [drafts, setDrafts] = useState<(Draft | undefined)[]>([]);
  const typed = drafts.map((draft, axis) => (draft?.at === cell[axis] ? draft?.text : undefined));
  const read = (text = ""): number | undefined => {
    const index = wholeNumber(text);
    return index !== undefined && index < size ? index : undefined;
  };
  const take = (texts: (string | undefined)[]): void => {
    const next = AXES.map((axis) => read(texts[axis]) ?? cell[axis]) as Cell;
    setDrafts(
      next.map((at, axis) => {
        const text = texts[axis];
        return text === undefined || (at < size && text === String(at)) ? undefined : { text, at };
      }),
    );
    if (next.join() !== cell.join()) choose(next);
  };
  // A larger table may have room for what was refused.
  useLayoutEffect(() => take(typed), [size, ...cell]);

  return (
    <div class="settings">
      {AXES.map((axis) => {
        const label = axis === 0 ? "Row" : "Column";
        const text = typed[axis] ?? String(inside(size, cell)[axis]);
        const rule = `the ${label.toLowerCase()} is a whole number from 0 to ${size - 1}`;
        return (
          <TextField
            label={label}
            isNumeric
            value={text}
            change={(text) => take(AXES.map((other) => (other === axis ? text : typed[other])))}
            fault={read(text) === undefined ? rule : undefined}
          />
        );
      })}
    </div>
  );
}
