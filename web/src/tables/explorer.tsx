// A table, and the entry that is pointed at, typed, or reached by the arrow keys.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Address } from "../address.js";
import { type Cell, afterKey } from "../arrows.js";
import { TextField } from "../controls.js";
import { useJob } from "../job.js";
import { Scroller } from "../scroller.js";
import type { Entry, Table } from "../worker/tables.js";
import { Numbers, Picture } from "./drawings.js";
import { KINDS, operand } from "./kinds.js";

interface Props {
  table: Table;
  isStale: boolean;
  address: Address;
}

export function Explorer({ table, isStale, address }: Props): JSX.Element {
  const { kind, size, largest } = table;
  const within = (index = 0): number => Math.max(0, Math.min(Math.floor(index) || 0, size - 1));
  const inside = ([row, column]: number[]): Cell => [within(row), within(column)];
  const [hovered, hover] = useState<Cell>();
  const kept = inside(address.get("cell", "6,13").split(",").map(Number));
  const cell = inside(hovered ?? kept);
  const entry = useJob("entry", { kind, row: cell[0], column: cell[1] });

  const keep = (next: Cell | undefined): void => {
    if (!next) return;
    hover(undefined);
    address.set({ cell: inside(next).join() });
  };
  const figure = useRef<HTMLElement>(null);
  useLayoutEffect(() => reveal(figure.current as HTMLElement), [...kept, table]);

  const Drawing = table.rows ? Numbers : Picture;
  return (
    <figure ref={figure} aria-busy={isStale}>
      <div class="settings" key={size}>
        <Index label="Row" value={kept[0]} size={size} choose={(row) => keep([row, kept[1]])} />
        <Index label="Column" value={kept[1]} size={size} choose={(at) => keep([kept[0], at])} />
      </div>
      <div class="readout">
        <output aria-label="Entry" aria-busy={entry.isStale}>
          {entry.value && equation(entry.value)}
        </output>
        {/* The longest entry, unseen, holds the room so that the table never shifts. */}
        <span>{equation({ kind, row: size - 1, column: size - 1, value: largest })}</span>
      </div>
      <Scroller
        class={table.rows ? `explorer in-columns ${kind}` : "explorer"}
        style={{ "--digits": largest.length, "--columns": size + 1 }}
        role="group"
        aria-label={`${KINDS[kind].title}, ${size} by ${size}. The arrow keys choose an entry.`}
        tabIndex={0}
        onKeyDown={(event) => keep(afterKey(event, cell, Array<number>(size).fill(size)))}
        onPointerLeave={() => hover(undefined)}
      >
        <Drawing table={table} cell={cell} hover={hover} keep={keep} />
      </Scroller>
      <figcaption>
        Point at an entry, or use the arrow keys.{" "}
        {!table.rows &&
          `Colours run from violet for ${kind === "powers" ? "1, on a logarithmic scale," : "0"} to yellow for ${largest}.`}
      </figcaption>
    </figure>
  );
}

/** Scrolls to the chosen entry. The page itself stays put unless the table has the focus. */
function reveal(figure: HTMLElement): void {
  const [left, top] = [scrollX, scrollY];
  figure.querySelector(".chosen:not(th)")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (!figure.querySelector(".explorer:focus")) scrollTo(left, top);
}

function equation({ kind, row, column, value }: Entry): JSX.Element {
  return (
    <>
      {operand(kind, row)} {KINDS[kind].sign} {operand(kind, column)} = {value}
    </>
  );
}

interface IndexProps {
  label: string;
  value: number;
  size: number;
  choose: (index: number) => void;
}

/** A row or column. Text that is neither stays in the field, and out of the address. */
function Index({ label, value, size, choose }: IndexProps): JSX.Element {
  const isValid = (text: string): boolean => /^\s*\d+\s*$/.test(text) && Number(text) < size;
  const [text, setText] = useState(String(value));
  useLayoutEffect(() => {
    if (!isValid(text) || Number(text) !== value) setText(String(value));
  }, [value]);
  const change = (text: string): void => {
    setText(text);
    if (isValid(text)) choose(Number(text));
  };
  const rule = `the ${label.toLowerCase()} is a whole number from 0 to ${size - 1}`;
  return (
    <TextField
      label={label}
      value={text}
      change={change}
      fault={isValid(text) ? undefined : rule}
    />
  );
}
