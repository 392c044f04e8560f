// One line of the calculator. It comes with the values that it names, so no worker has to remember
// the earlier lines, or to compute them again.

import { Calculator, type ExpressionError } from "nimfield";

import { LAST, type Mention, mentions, split } from "../calculator/names.js";
import { type Reading, read } from "./calculator.js";

export interface Value {
  value: string;
  /** Whether it is an order, a degree or a logarithm, which is no nim operand. */
  isInteger: boolean;
}

export interface Question {
  text: string;
  known: [name: string, value: Value][];
}

export type Answer = Reading & { isInteger: boolean };

/** No literal is an ordinary integer, but a multiple of an order is refused wherever one is. */
const [BEFORE, AFTER] = ["(order(1)*", ")"];

function calculatorWith(known: Map<string, Value>): Calculator {
  const calculator = new Calculator();
  const literal = ({ value }: Value): string =>
    value.startsWith("[") ? value : `0x${BigInt(value).toString(16)}`;
  for (const [name, value] of known) {
    if (name !== LAST) calculator.evaluate(`${name} = ${literal(value)}`);
  }
  const last = known.get(LAST);
  if (last) calculator.evaluate(literal(last));
  return calculator;
}

function readWithIntegers(calculator: Calculator, text: string, integers: Mention[]): Reading {
  let marked = text;
  for (const { start, end } of integers.toReversed()) {
    marked = marked.slice(0, start) + BEFORE + marked.slice(start, end) + AFTER + marked.slice(end);
  }
  return read(text, () => {
    try {
      return calculator.evaluate(marked);
    } catch (error) {
      const fault = error as ExpressionError;
      for (const { start, end } of integers) {
        if (fault.position < start) break;
        const back = fault.position - BEFORE.length - AFTER.length;
        fault.position = back < end ? start : back;
      }
      throw fault;
    }
  }).reading;
}

export function worksheet(question: Question): Answer {
  const { text } = question;
  const known = new Map(question.known);
  const named = mentions(text);

  // Setting the variables sets a last result too, so only a new calculator can refuse it.
  const last = named.find(({ name }) => name === LAST);
  if (last && !known.has(LAST)) {
    const { fault } = read(text.slice(last.start, last.end).padStart(last.end)).reading;
    return { text, fault, isInteger: false };
  }

  const calculator = calculatorWith(known);
  const integers = named.filter(
    ({ name, isBracketed }) => !isBracketed && known.get(name)?.isInteger,
  );
  const isCopy =
    integers.length === 1 && /^[\s(+]*[\p{Lu}\p{Ll}\d_]+[\s)]*$/u.test(split(text).source);
  const reading = readWithIntegers(calculator, text, isCopy ? [] : integers);
  // This fails at the operand if that is an ordinary integer, and otherwise at the sign.
  const { fault } = read("ans/0", (probe) => calculator.evaluate(probe)).reading;
  return { ...reading, isInteger: isCopy || fault?.position === 0 };
}
