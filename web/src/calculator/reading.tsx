// The value of a line of text, or its mistake.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { FleetingButton, sentence } from "../controls.js";
import type { Reading } from "../worker/calculator.js";
import { Ordinal } from "./ordinal.js";

/** Laying out more than this at each key would slow the typing. */
const MOST_CHARACTERS = 2000;
const ENDS = 120;

/** Text, with its middle left out until asked for if it is very long. */
export function Shortened({ text, kind }: { text: string; kind?: string }): JSX.Element {
  const [opened, open] = useState<string>();
  if (text.length <= MOST_CHARACTERS || opened === text) return <span class={kind}>{text}</span>;
  return (
    <>
      <span class={kind}>
        {text.slice(0, ENDS)} … {text.slice(-ENDS)}
      </span>{" "}
      <FleetingButton onClick={() => open(text)}>
        Show all {text.length.toLocaleString("en")} characters
      </FleetingButton>
    </>
  );
}

export function Numeral({ text }: { text: string }): JSX.Element {
  if (text.startsWith("[") && text.length <= ENDS) return <Ordinal text={text} />;
  return <Shortened text={text} kind={text.length > 24 ? "numeral long" : "numeral"} />;
}

const CONTEXT = 32;

/** The text around a fault, with its place marked. */
export function Mistake({ reading: { text, fault } }: { reading: Reading }): JSX.Element {
  const position = fault?.position ?? 0;
  const [marked = " "] = text.slice(position, position + 2);
  const [from, end] = [Math.max(0, position - CONTEXT), position + marked.length];
  const place =
    position < text.length
      ? `at character ${[...text.slice(0, position)].length + 1}`
      : "at the end";
  return (
    <div class="mistake">
      <code>
        {from > 0 && "…"}
        {text.slice(from, position)}
        <mark>{marked}</mark>
        {text.slice(end, end + CONTEXT)}
        {end + CONTEXT < text.length && "…"}
      </code>
      <div class="fault">{sentence(`${place}: ${fault?.message}`)}</div>
    </div>
  );
}
