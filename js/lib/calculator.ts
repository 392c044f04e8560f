// The calculator.

import * as native from "../wasm/nimfield.js";
import { text } from "./checks.js";
import { Recipe, call } from "./engine.js";

/** What the calculator throws. */
export interface ExpressionError extends Error {
  /** The place of the fault, as an index into the expression. */
  position: number;
}

/** What it takes to give a variable, or `ans`, its value again. */
interface Line {
  number: number;
  text: string;
  needs: Line[];
}

/** The calculator with a memory: `x = 6*13` sets a variable, and `ans` is the last result. */
export class Calculator {
  readonly #variables = new Map<string, Line>();
  #last: Line | undefined;
  readonly #recipe = Recipe.of(() => this.#restore());

  /** The value or, if it is transfinite, its text. */
  evaluate(expression: string): bigint | string {
    text("expression", expression);
    const [value, isInteger] = this.#recipe.use(
      (calculator) => [calculator.evaluate(expression), calculator.holdsInteger()] as const,
    );
    const start = expression.indexOf("=") + 1;
    const target = expression.slice(0, start);
    const literal = typeof value === "bigint" ? `0x${value.toString(16)}` : value;
    const number = (this.#last?.number ?? 0) + 1;
    // No literal gives an order, a degree or a logarithm, so such a line is kept whole.
    this.#last = isInteger
      ? { number, text: expression, needs: this.#linesNamedIn(expression.slice(start)) }
      : { number, text: target + literal, needs: [] };
    if (target) this.#variables.set(target.slice(0, -1).trim(), this.#last);
    return value;
  }

  #linesNamedIn(expression: string): Line[] {
    const names = expression.match(/[\p{Lu}\p{Ll}_][\p{Lu}\p{Ll}\d_]*/gu) ?? [];
    return names.flatMap(
      (name) => (/^(ans|_)$/i.test(name) ? this.#last : this.#variables.get(name)) ?? [],
    );
  }

  #restore(): native.Calculator {
    const lines = new Set(this.#variables.values());
    if (this.#last) lines.add(this.#last);
    for (const line of lines) line.needs.forEach((needed) => lines.add(needed));
    const calculator = new native.Calculator();
    for (const line of [...lines].sort((a, b) => a.number - b.number)) {
      calculator.evaluate(line.text);
    }
    return calculator;
  }
}

/** The value of one of the calculator's expressions or, if it is transfinite, its text. */
export function evaluate(expression: string): bigint | string {
  text("expression", expression);
  return call(() => native.evaluate(expression));
}
