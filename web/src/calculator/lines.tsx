// The kept lines. A removed one holds its place until the next is kept, so nothing moves, and it can
// be put back.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Address } from "../address.js";
import { once } from "../clicks.js";
import { Progress } from "../job.js";
import { type Line, useAnswer } from "./answers.js";
import { Mistake, Numeral, Shortened } from "./reading.js";

export interface Kept {
  text: string;
  isRemoved: boolean;
}

/** Each slow line takes a worker. */
const MOST_AT_ONCE = 4;

export function keptLines(address: Address): Kept[] {
  const removed = new Set(address.list("removed").map(Number));
  return address.list("line").map((text, index) => ({ text, isRemoved: removed.has(index) }));
}

interface LinesProps {
  lines: (Kept & Line)[];
  address: Address;
  learnt: () => void;
}

export function Lines({ lines, address, learnt }: LinesProps): JSX.Element {
  const store = (next: Kept[]): void =>
    address.set({
      line: next.map(({ text }) => text),
      removed: next.flatMap(({ isRemoved }, index) => (isRemoved ? String(index) : [])),
    });
  const due = lines
    .filter(({ question, answer, isRemoved }) => question && !answer && !isRemoved)
    .slice(0, MOST_AT_ONCE);
  // Putting back undoes "Remove all" exactly, so lines that were removed before it stay removed.
  const [before, setBefore] = useState<Kept[]>();
  const isEmpty = lines.every(({ isRemoved }) => isRemoved);
  const toggleAll = (): void => {
    setBefore(isEmpty ? undefined : lines);
    store(
      lines.map(({ text }, index) => ({
        text,
        isRemoved: !isEmpty || (before?.[index]?.isRemoved ?? false),
      })),
    );
  };
  return (
    <div class="lines">
      {lines.length > 1 && (
        <button onClick={once(toggleAll)}>{isEmpty ? "Put all back" : "Remove all"}</button>
      )}
      <ol aria-label="Earlier lines">
        {lines.map((line, index) => (
          <Row
            line={line}
            name={`line ${index + 1}`}
            isDue={due.includes(line)}
            change={(changes) => {
              setBefore(undefined);
              store(lines.with(index, { ...line, ...changes }));
            }}
            learnt={learnt}
          />
        ))}
      </ol>
    </div>
  );
}

interface RowProps {
  line: Kept & Line;
  name: string;
  isDue: boolean;
  change: (changes: Partial<Kept>) => void;
  learnt: () => void;
}

function Row({ line, name, isDue, change, learnt }: RowProps): JSX.Element {
  const { text, answer, isRemoved } = line;
  const job = useAnswer(isDue ? line : {}, learnt);
  // The editor belongs to a text, since another line may move up into this row.
  const [opened, open] = useState<string>();
  const isEdited = opened === text && !isRemoved;
  const input = useRef<HTMLInputElement>(null);
  const edit = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), [isEdited]);
  const close = (event: Event): void => {
    event.preventDefault();
    edit.current?.focus();
    open(undefined);
  };
  return (
    <li class={isRemoved ? "removed" : undefined}>
      {isEdited ? (
        <form onSubmit={close}>
          <input
            ref={input}
            type="text"
            aria-label={`Text of ${name}`}
            value={text}
            onInput={({ currentTarget: { value } }) => {
              open(value);
              change({ text: value });
            }}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
          />
        </form>
      ) : (
        <code tabIndex={-1}>
          <Shortened text={text} />
        </code>
      )}
      <div tabIndex={-1}>
        {isRemoved ? (
          <span class="note">Removed</span>
        ) : (
          <>
            {answer?.value !== undefined && <Numeral text={answer.value} />}
            {answer?.fault && <Mistake reading={answer} />}
            {!answer && "…"}
          </>
        )}
      </div>
      <button
        ref={edit}
        aria-label={`${isEdited ? "Done with" : "Edit"} ${name}`}
        disabled={isRemoved}
        onClick={once(() => open(isEdited ? undefined : text))}
      >
        {isEdited ? "Done" : "Edit"}
      </button>
      <button
        aria-label={`${isRemoved ? "Undo removing" : "Remove"} ${name}`}
        onClick={once(() => change({ isRemoved: !isRemoved }))}
      >
        {isRemoved ? "Undo" : "×"}
      </button>
      <Progress job={job} doing="Computing" />
    </li>
  );
}
