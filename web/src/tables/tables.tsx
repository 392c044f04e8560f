import type { JSX } from "preact";

import type { Address } from "../address.js";
import type { Cell } from "../arrows.js";
import { Choice, TextField } from "../controls.js";
import { Progress, useJob } from "../job.js";
import type { Kind } from "../worker/tables.js";
import { CellFields, inside, wholeNumber } from "./cell.js";
import { Explorer } from "./explorer.js";
import { KINDS } from "./kinds.js";
import { Save } from "./save.js";

export function Tables({ address }: { address: Address }): JSX.Element {
  const kind = address.choice("table", KINDS);
  const { sizes, remark } = KINDS[kind];
  const most = Math.max(...sizes);
  const typed = address.get("size", "16");
  const size = wholeNumber(typed) ?? 0;
  const isValid = size >= 1 && size <= most;
  const job = useJob("table", isValid ? { kind, size } : null);
  const choose = (table: Kind): void => {
    const limit = Math.max(...KINDS[table].sizes);
    address.set({ table, size: size > limit ? String(limit) : typed });
  };
  const cell = inside(Infinity, address.get("cell", "6,13").split(",").map(Number));
  const chooseCell = (cell: Cell): void => address.set({ cell: cell.join() });
  return (
    <section aria-labelledby="tables">
      <h2 id="tables">Tables</h2>
      <div class="settings">
        <Choice legend="Table" choices={KINDS} chosen={kind} choose={choose} />
        <TextField
          label="Size"
          isNumeric
          value={typed}
          change={(size) => address.set({ size })}
          fault={isValid ? undefined : `the size is a whole number from 1 to ${most}`}
        />
        <div class="examples" role="group" aria-label="Usual sizes">
          {sizes.map((size) => (
            <button onClick={() => address.set({ size: String(size) })}>{size}</button>
          ))}
        </div>
      </div>
      <CellFields size={isValid ? size : most} cell={cell} choose={chooseCell} />
      {isValid && job.value && (
        <>
          <Explorer table={job.value} isStale={job.isStale} chosen={cell} choose={chooseCell} />
          <Save table={job.value} isStale={job.value.kind !== kind || job.value.size !== size} />
        </>
      )}
      <Progress job={job} doing="Drawing" />
      <p>{remark}</p>
    </section>
  );
}
