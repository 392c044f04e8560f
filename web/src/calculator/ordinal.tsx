// The calculator's text of an ordinal, set as in a book.

import type { ComponentChild, JSX } from "preact";

const SYMBOLS: Record<string, string> = { w: "ω", "*": "·", "+": " + " };

/** Takes tokens from the front, up to and with the parenthesis or bracket that closes them. */
function typeset(tokens: string[]): ComponentChild[] {
  const set: ComponentChild[] = [];
  for (let token; (token = tokens.shift()) && !")]".includes(token);) {
    if (token !== "^") set.push(SYMBOLS[token] ?? token);
    else if (tokens[0] === "(" && tokens.shift()) set.push(<sup>{typeset(tokens)}</sup>);
    else set.push(<sup>{typeset(tokens.splice(0, 1))}</sup>);
  }
  return set;
}

/** The text stays beside it, to be copied or read aloud. */
export function Ordinal({ text }: { text: string }): JSX.Element {
  return (
    <>
      <span class="numeral" aria-hidden="true">
        {typeset(text.slice(1).match(/\d+|./g) ?? [])}
      </span>{" "}
      <code class="note">{text}</code>
    </>
  );
}
