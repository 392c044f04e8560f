import type { JSX } from "preact";

import type { Address } from "../address.js";
import { Operands } from "./operands.js";
import { Worksheet } from "./worksheet.js";

export function Calculator({ address }: { address: Address }): JSX.Element {
  return (
    <>
      <Operands address={address} />
      <Worksheet address={address} />
    </>
  );
}
