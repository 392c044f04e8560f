// The sum and product of two nimbers.

import type { JSX } from "preact";

import type { Address } from "../address.js";
import { TextField, sentence } from "../controls.js";
import { type Job, Progress } from "../job.js";
import type { Operands as Outcome, Reading } from "../worker/calculator.js";
import { Mistake, Numeral } from "./reading.js";

const MOST_BITS = 256;

interface OperandsProps {
  address: Address;
  texts: { a: string; b: string };
  job: Job<Outcome>;
}

export function Operands({ address, texts, job }: OperandsProps): JSX.Element {
  const shown = job.isStale ? undefined : job.value;
  return (
    <section aria-labelledby="operands">
      <h2 id="operands">Sum and product</h2>
      <div class="pair">
        {(["a", "b"] as const).map((key) => {
          const reading = shown?.[key];
          const isRespelt = reading?.value !== undefined && reading.value !== reading.text.trim();
          const isLiteral = /^\s*(\*?[\wω]+|\[[^\]]*\])\s*$/.test(reading?.text ?? "");
          return (
            <div key={key}>
              <TextField
                label={key === "a" ? "First nimber, a" : "Second nimber, b"}
                value={texts[key]}
                change={(text) => address.set({ [key]: text })}
                fault={reading?.fault && <Mistake reading={reading} />}
              >
                {isRespelt && (
                  <>
                    {isLiteral ? "That is" : "In nim arithmetic that is"}{" "}
                    <Numeral text={reading.value ?? ""} />
                    {isLiteral ? "." : ". Ordinary arithmetic goes in [brackets]."}
                  </>
                )}
              </TextField>
            </div>
          );
        })}
      </div>
      <div class="pair">
        <Result label="Nim sum" formula="a ⊕ b" reading={shown?.sum} />
        <Result label="Nim product" formula="a ⊗ b" reading={shown?.product} />
      </div>
      {shown?.binary && <Columns rows={shown.binary} />}
      <Progress job={job} doing="Computing" />
      <p>
        The sum keeps a 1 in each column that has just one. The product follows from two rules about
        the numbers 2, 4, 16, 256, 65536, …, each the square of the last. Two different ones
        multiply as usual, and one times itself is 3/2 of itself. So{" "}
        <span class="whole">2 ⊗ 4 = 8</span>, but <span class="whole">4 ⊗ 4 = 6</span>.
      </p>
    </section>
  );
}

function Result({
  label,
  formula,
  reading,
}: {
  label: string;
  formula: string;
  reading?: Reading;
}): JSX.Element {
  return (
    <div class="result">
      <span class="formula" aria-hidden="true">
        {formula} =
      </span>
      <output aria-label={label} tabIndex={-1}>
        {reading?.value !== undefined && <Numeral text={reading.value} />}
        {reading?.fault && <span class="fault">{sentence(reading.fault.message)}</span>}
      </output>
    </div>
  );
}

/** The sum as on paper, a byte to a group so that it wraps. */
function Columns({ rows }: { rows: string[] }): JSX.Element {
  const width = rows[0]?.length ?? 0;
  const low = rows.map((row) => row.slice(-MOST_BITS));
  const groups = low.map((row) => row.split(/(?=(?:.{8})+$)/));
  const [a, b, sum] = low.map((row) => row.replace(/^0+(?=.)/, ""));
  return (
    <figure>
      <div
        class="columns"
        role="img"
        aria-label={`In binary, ${a} plus ${b} without carrying is ${sum}`}
      >
        <div class="signs">
          <div>a</div>
          <div>b</div>
          <div>⊕</div>
        </div>
        {groups[0]?.map((_, group) => (
          <div>
            {groups.map((row) => (
              <div>
                {[...(row[group] ?? "")].map((bit) => (
                  <span class={`bit-${bit}`}>{bit}</span>
                ))}
              </div>
            ))}
          </div>
        ))}
      </div>
      {width > MOST_BITS && (
        <figcaption>
          The lowest {MOST_BITS} of {width.toLocaleString("en")} columns.
        </figcaption>
      )}
    </figure>
  );
}
