// A line for any expression, above the kept lines whose variables it can use.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Address } from "../address.js";
import { TextField } from "../controls.js";
import { Progress, useIsSlow } from "../job.js";
import { type Scope, assign, forgetAllBut, lookUp, useAnswer } from "./answers.js";
import { Lines, keptLines } from "./lines.js";
import { Mistake, Numeral } from "./reading.js";

const EXAMPLES = [
  "[2^64] * [2^64]",
  "1 / 42",
  "sqrt(2)",
  "order(18)",
  "w^3",
  "[w^w]^5",
  "1 / (w + 1)",
  "alpha(7)",
];

interface WorksheetProps {
  address: Address;
  operands: Scope;
}

export function Worksheet({ address, operands }: WorksheetProps): JSX.Element {
  const [, setLearnt] = useState(0);
  const learnt = (): void => setLearnt((count) => count + 1);

  const scope = new Map(operands);
  const lines = keptLines(address).map((kept) => {
    if (kept.isRemoved) return kept;
    const line = lookUp(kept.text, scope);
    assign(kept.text, line, scope);
    return { ...kept, ...line };
  });
  const texts = lines.filter(({ isRemoved }) => !isRemoved).map(({ text }) => text);
  const text = address.get("expression", "(w + 1)^3");
  const typed = lookUp(text, scope);
  forgetAllBut(lines.length + 1);
  const job = useAnswer(typed, learnt);

  // The old answer stays for a moment, so that nothing flickers.
  const shown = useRef(typed.answer);
  const isSlow = useIsSlow(!typed.answer);
  const reading = (shown.current = typed.answer ?? (isSlow ? undefined : shown.current));

  const keep = (event: Event): void => {
    event.preventDefault();
    if (text.trim() === "" || typed.answer?.fault) return;
    address.set({ line: [...texts, text], removed: undefined, expression: "" });
  };

  const recalled = useRef(0);
  const recall = (event: KeyboardEvent): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    // Text that is no kept line would be lost.
    if (!step || (text !== "" && text !== texts[recalled.current])) return;
    event.preventDefault();
    recalled.current = Math.max(0, (text === "" ? texts.length : recalled.current) + step);
    address.set({ expression: texts[recalled.current] ?? "" });
  };

  // A change to the kept lines changes the answer above them, which must not push them about.
  const entry = useRef<HTMLDivElement>(null);
  const [held, hold] = useState<{ text: string; height?: number }>();
  const holdHeight = (): void =>
    hold({ text, height: entry.current?.getBoundingClientRect().height });

  // Whatever changes its height comes after the controls that change it.
  return (
    <section aria-labelledby="expression">
      <h2 id="expression">Any expression</h2>
      <div class="examples" role="group" aria-label="Examples">
        {EXAMPLES.map((expression) => (
          <button onClick={() => address.set({ expression })}>{expression}</button>
        ))}
      </div>
      <div
        class="typed"
        ref={entry}
        style={held?.text === text ? { height: held.height, overflow: "auto" } : {}}
        onFocusIn={() => hold(undefined)}
      >
        <form class="entry" onSubmit={keep} onKeyDown={recall}>
          <TextField
            label="Expression"
            value={text}
            change={(expression) => address.set({ expression })}
            fault={reading?.fault && <Mistake reading={reading} />}
          />
          <button>Keep</button>
        </form>
        <div class="outcome">
          <div class="result">
            {reading?.value !== undefined && (
              <span class="formula" aria-hidden="true">
                =
              </span>
            )}
            <output aria-label="Value" tabIndex={-1}>
              {reading?.value !== undefined && <Numeral text={reading.value} />}
            </output>
            {isSlow && !typed.question && (
              <span class="note">Waiting for a value that it uses.</span>
            )}
          </div>
          <Progress job={job} doing="Computing" />
        </div>
      </div>
      <div onClickCapture={holdHeight}>
        <Lines lines={lines} address={address} learnt={learnt} />
      </div>
      <p>
        Enter keeps a line, and the up arrow recalls one. After <code>x = 6*13</code>, later lines
        can use <code>x</code>, and <code>ans</code> is the last result that was kept. Lines that
        use <code>a</code> and <code>b</code> follow the two nimbers above.
      </p>
      <p>
        Here <code>+ - * / ^</code> are nim operations, and square brackets hold ordinary
        arithmetic, as in <code>[2^64 - 1]</code>. The field goes on into the ordinals:{" "}
        <code>w</code> is ω, whose cube is 2. The functions are <code>inv</code>, <code>sqrt</code>,{" "}
        <code>mex</code>, <code>degree</code>, <code>order</code>, <code>log</code>, and Lenstra’s{" "}
        <code>alpha</code> and <code>kappa</code>. A number may have a million bits.
      </p>
    </section>
  );
}
