// The calculator's earlier lines, and the one being typed. Any worker can run the lines again, but
// one that has already run them does not, since a line may take seconds.

import { Calculator, evaluate } from "nimfield";

import { type Reading, read } from "./calculator.js";

export interface Sheet {
  earlier: Reading[];
  /** Missing until it has been evaluated. */
  last?: Reading;
}

/** The `x =` of a line with no other `=`. */
const TARGET = /^\s*[\p{L}\d_]+\s*=(?!.*=)/su;
const SAVED = "_saved_last_result";

let calculator = new Calculator();
let earlier: Reading[] = [];

/** The value of a line that is still being typed, which must change no variable, nor `ans`. */
function preview(text: string): bigint | string {
  if (earlier.every(({ value }) => value === undefined)) return evaluate(text);
  const [target = ""] = TARGET.exec(text) ?? [];
  // Throws if the name is reserved.
  evaluate(`${target}0`);
  calculator.evaluate(`${SAVED} = ans`);
  const value = calculator.evaluate(text.slice(target.length).padStart(text.length));
  calculator.evaluate(SAVED);
  return value;
}

export function worksheet(
  { lines, text }: { lines: string[]; text: string },
  report: (sheet: Sheet) => void,
): Sheet {
  if (earlier.some((reading, index) => reading.text !== lines[index])) {
    calculator = new Calculator();
    earlier = [];
  }
  for (const line of lines.slice(earlier.length)) {
    earlier.push(read(line, (line) => calculator.evaluate(line)).reading);
    report({ earlier });
  }
  return { earlier, last: read(text, preview).reading };
}
