import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Progress, useJob } from "./job.js";
import type { Heat } from "./worker/speed.js";

const ROUNDED = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  notation: "compact",
  compactDisplay: "long",
});

/** The results stay while another section is shown. */
let heats: Heat[] | undefined;

export function Speed(): JSX.Element {
  const [races, setRaces] = useState(0);
  const job = useJob("race", races > 0 ? races : null);
  heats = job.value ?? heats;
  return (
    <section aria-labelledby="speed">
      <h2 id="speed">Speed</h2>
      <p>
        nimfield has two back ends in a browser. <code>portable</code> looks products up in tables,
        one at a time. <code>simd128</code> splits sixteen numbers into planes of bytes and
        multiplies them all at once. The race takes a few seconds.
      </p>
      <button class="primary" onClick={() => setRaces(races + 1)}>
        {races > 0 || heats ? "Race again" : "Start the race"}
      </button>
      <Progress job={job} doing="Racing" />
      <div aria-busy={job.isStale}>
        {heats?.map((heat) => (
          <Bars heat={heat} />
        ))}
      </div>
      {heats && (
        <p class="note">
          One thread, on arrays of 64 KiB, with the copies into WebAssembly and back. The back ends
          take turns, and each counts with its median. Each pair of bars has its own scale.
        </p>
      )}
    </section>
  );
}

function Bars({ heat: { title, unit, runners } }: { heat: Heat }): JSX.Element {
  const paces = runners.map(({ perSecond }) => perSecond);
  const ratio = (paces[0] ?? 0) / (paces.at(-1) ?? 1);
  return (
    <table class="heat">
      <caption>
        {title} <strong>{ratio.toFixed(1)}×</strong>
      </caption>
      <tbody>
        {runners.map(({ backend, perSecond }) => (
          <tr>
            <th scope="row">{backend}</th>
            <td>
              <div class="bar" style={{ width: `${(100 * perSecond) / Math.max(...paces)}%` }} />
            </td>
            <td>
              {ROUNDED.format(perSecond)} {unit}/s
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
