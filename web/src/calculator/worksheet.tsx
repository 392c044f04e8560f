// A line for any expression, below the earlier lines whose variables it can use.

import type { JSX } from "preact";

import type { Address } from "../address.js";
import { FleetingButton, TextField } from "../controls.js";
import { Progress, useJob } from "../job.js";
import type { Reading } from "../worker/calculator.js";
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

export function Worksheet({ address }: { address: Address }): JSX.Element {
  const lines = address.list("line");
  const text = address.get("expression", "(w + 1)^3");
  const job = useJob("worksheet", { lines, text });
  const reading = job.isStale ? undefined : job.value?.last;

  const keep = (event: Event): void => {
    event.preventDefault();
    const isWrong = job.state === "done" && reading?.fault !== undefined;
    if (text.trim() !== "" && !isWrong) address.set({ line: [...lines, text], expression: "" });
  };
  return (
    <section aria-labelledby="expression">
      <h2 id="expression">Any expression</h2>
      <Lines lines={lines} readings={job.value?.earlier ?? []} address={address} />
      <form class="entry" onSubmit={keep}>
        <TextField
          label="Expression"
          value={text}
          change={(expression) => address.set({ expression })}
          fault={reading?.fault && <Mistake reading={reading} />}
        />
        <button>Keep</button>
      </form>
      <div class="result">
        {reading?.value !== undefined && (
          <span class="formula" aria-hidden="true">
            =
          </span>
        )}
        <output aria-label="Value" tabIndex={-1}>
          {reading?.value !== undefined && <Numeral text={reading.value} />}
        </output>
      </div>
      <Progress job={job} doing="Computing" />
      <div class="examples" role="group" aria-label="Examples">
        {EXAMPLES.map((expression) => (
          <button onClick={() => address.set({ expression })}>{expression}</button>
        ))}
      </div>
      <p>
        Enter keeps a line. After <code>x = 6*13</code>, later lines can use <code>x</code>, and{" "}
        <code>ans</code> is the last result that was kept.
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

interface LinesProps {
  lines: string[];
  readings: Reading[];
  address: Address;
}

function Lines({ lines, readings, address }: LinesProps): JSX.Element {
  // A reading holds only while its line and all before it are the same.
  const changed = readings.findIndex(({ text }, index) => text !== lines[index]);
  const known = changed < 0 ? readings : readings.slice(0, changed);
  return (
    <div class="lines" tabIndex={-1}>
      <ol aria-label="Earlier lines">
        {lines.map((line, index) => {
          const reading = known[index];
          return (
            <li>
              <code>{line}</code>
              <div>
                {reading?.value !== undefined && <Numeral text={reading.value} />}
                {reading?.fault && <Mistake reading={reading} />}
                {!reading && "…"}
              </div>
              <FleetingButton
                aria-label={`Remove line ${index + 1}`}
                onClick={() => address.set({ line: lines.toSpliced(index, 1) })}
              >
                ×
              </FleetingButton>
            </li>
          );
        })}
      </ol>
      {lines.length > 1 && (
        <FleetingButton onClick={() => address.set({ line: undefined })}>Remove all</FleetingButton>
      )}
    </div>
  );
}
