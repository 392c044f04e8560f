import type { JSX } from "preact";

import type { Address } from "../address.js";
import { useJob } from "../job.js";
import type { Scope } from "./answers.js";
import { Operands } from "./operands.js";
import { Worksheet } from "./worksheet.js";

export function Calculator({ address }: { address: Address }): JSX.Element {
  const texts = { a: address.get("a", "6"), b: address.get("b", "13") };
  const job = useJob("operands", texts);
  const operands: Scope = new Map();
  for (const name of ["a", "b"] as const) {
    const reading = job.value?.[name];
    if (reading?.text !== texts[name]) operands.set(name, null);
    else if (reading.value) operands.set(name, { value: reading.value, isInteger: false });
  }
  return (
    <div class="calculator">
      <Operands address={address} texts={texts} job={job} />
      <Worksheet address={address} operands={operands} />
    </div>
  );
}
