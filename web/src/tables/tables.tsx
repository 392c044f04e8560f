import type { JSX } from "preact";

import type { Address } from "../address.js";
import { Choice, TextField } from "../controls.js";
import { Progress, useJob } from "../job.js";
import type { Kind } from "../worker/tables.js";
import { Explorer } from "./explorer.js";
import { KINDS } from "./kinds.js";

export function Tables({ address }: { address: Address }): JSX.Element {
  const kind = address.choice("table", KINDS);
  const { sizes, mostAsNumbers, remark } = KINDS[kind];
  const most = Math.max(...sizes);
  const typed = address.get("size", "16");
  const size = /^\s*\d+\s*$/.test(typed) ? Number(typed) : 0;
  const isValid = size >= 1 && size <= most;
  const job = useJob("table", isValid ? { kind, size, asNumbers: size <= mostAsNumbers } : null);
  const choose = (table: Kind): void => {
    const limit = Math.max(...KINDS[table].sizes);
    address.set({ table, size: size > limit ? String(limit) : typed });
  };
  return (
    <section aria-labelledby="tables">
      <h2 id="tables">Tables</h2>
      <div class="settings">
        <Choice legend="Table" choices={KINDS} chosen={kind} choose={choose} />
        <TextField
          label="Size"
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
      {isValid && job.value && (
        <Explorer table={job.value} isStale={job.isStale} address={address} />
      )}
      <Progress job={job} doing="Drawing" />
      <p>{remark}</p>
    </section>
  );
}
