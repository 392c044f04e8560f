// The controls that the sections share, and the wording of their messages.

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface ChoiceProps<K extends string> {
  legend: string;
  choices: Record<K, { title: string }>;
  chosen: K;
  choose: (key: K) => void;
}

export function Choice<K extends string>({
  legend,
  choices,
  chosen,
  choose,
}: ChoiceProps<K>): JSX.Element {
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div>
        {(Object.keys(choices) as K[]).map((key) => (
          <label key={key}>
            <input
              type="radio"
              name={legend}
              checked={key === chosen}
              onChange={() => choose(key)}
            />
            <span>{choices[key].title}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface TextProps {
  label: string;
  value: string;
  change: (value: string) => void;
  /** What is wrong with the value. */
  fault?: string | JSX.Element;
  /** A note on the value, or on what to type. */
  children?: ComponentChildren;
  placeholder?: string;
  /** Whether digits are all that can be typed, so that a phone may show its number pad. */
  isNumeric?: boolean;
}

export function TextField({
  label,
  value,
  change,
  fault,
  children,
  placeholder,
  isNumeric,
}: TextProps): JSX.Element {
  const note = useId();
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <input
          type="text"
          inputMode={isNumeric ? "numeric" : undefined}
          value={value}
          onInput={(event) => change(event.currentTarget.value)}
          placeholder={placeholder}
          aria-describedby={note}
          aria-invalid={fault !== undefined}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
      </label>
      <div id={note} class="note about" aria-live="polite" tabIndex={-1}>
        {typeof fault === "string" ? <div class="fault">{sentence(fault)}</div> : fault}
        {children}
      </div>
    </>
  );
}

/** A button that may go away. The focus then passes to the nearest ancestor with a `tabIndex`. */
export function FleetingButton(props: JSX.ButtonHTMLAttributes): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current;
    return () => {
      if (element !== document.activeElement) return;
      element?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    };
  }, []);
  return <button {...props} ref={button} />;
}

/** A message as a sentence. The library's backticks, which suit a terminal, become quotes. */
export function sentence(message: string): string {
  const text = message.replace(/`([\w.,# -]+)`/g, "“$1”");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
}
