// A table, and the entry that is pointed at, typed, or reached by the arrow keys.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { type Cell, afterKey } from "../arrows.js";
import { useJob } from "../job.js";
import { Scroller } from "../scroller.js";
import type { Entry, Table } from "../worker/tables.js";
import { inside } from "./cell.js";
import { Numbers, Picture } from "./drawings.js";
import { KINDS, operand } from "./kinds.js";

interface Props {
  table: Table;
  isStale: boolean;
  chosen: Cell;
  choose: (cell: Cell) => void;
}

export function Explorer({ table, isStale, chosen, choose }: Props): JSX.Element {
  const { kind, size, largest } = table;
  const [hovered, hover] = useState<Cell>();
  const kept = inside(size, chosen);
  const cell = inside(size, hovered ?? kept);
  const entry = useJob("entry", { kind, row: cell[0], column: cell[1] });

  const keep = (next: Cell | undefined): void => {
    if (!next) return;
    hover(undefined);
    choose(inside(size, next));
  };
  const figure = useRef<HTMLElement>(null);
  useLayoutEffect(() => reveal(figure.current as HTMLElement), [...kept, table]);

  const asNumbers = size <= KINDS[kind].mostAsNumbers;
  const Drawing = asNumbers ? Numbers : Picture;
  return (
    <figure ref={figure} aria-busy={isStale}>
      <div class="readout">
        <output aria-label="Entry" aria-busy={entry.isStale}>
          {entry.value && equation(entry.value)}
        </output>
        {/* The longest entry, unseen, holds the room so that the table never shifts. */}
        <span>{equation({ kind, row: size - 1, column: size - 1, value: largest })}</span>
      </div>
      <Scroller
        class={asNumbers ? `explorer in-columns ${kind}` : "explorer"}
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
        {!asNumbers &&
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
