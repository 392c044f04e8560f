// Nimbers of any size.

import * as native from "../wasm/nimfield.js";
import { type Integer, integer, natural } from "./checks.js";
import { type Elements, like } from "./elements.js";
import { call } from "./engine.js";
import { slice } from "./slices.js";

const PAST_WORDS = 1n << 64n;

function unary(operation: (a: bigint) => bigint, a: Integer): bigint {
  const x = natural("a", a);
  return call(() => operation(x));
}

function binary(operation: (a: bigint, b: bigint) => bigint, a: unknown, b: unknown): bigint {
  const [x, y] = [natural("a", a), natural("b", b)];
  return call(() => operation(x, y));
}

/** The nim sum, which is also the difference. Two typed arrays give a new one. */
export function add(a: Integer, b: Integer): bigint;
export function add<A extends Elements>(a: A, b: A): A;
export function add(a: Integer | Elements, b: Integer | Elements): bigint | Elements {
  if (ArrayBuffer.isView(a)) return intoNew(slice.add, a, b as Elements);
  return binary(native.add, a, b);
}

/** The nim product. Two typed arrays give a new one. */
export function mul(a: Integer, b: Integer): bigint;
export function mul<A extends Elements>(a: A, b: A): A;
export function mul(a: Integer | Elements, b: Integer | Elements): bigint | Elements {
  if (ArrayBuffer.isView(a)) return intoNew(slice.mul, a, b as Elements);
  const [x, y] = [natural("a", a), natural("b", b)];
  return x < PAST_WORDS && y < PAST_WORDS ? native.mulWords(x, y) : binary(native.mul, x, y);
}

function intoNew(operation: typeof slice.mul, a: Elements, b: Elements): Elements {
  const out = like("a", a);
  operation(out, a, b);
  return out;
}

/** The nim quotient. */
export function div(a: Integer, b: Integer): bigint {
  return binary(native.div, a, b);
}

/** The nimber whose product with this one is 1. */
export function inverse(a: Integer): bigint {
  return unary(native.inverse, a);
}

/** The nim product of a nimber with itself. */
export function square(a: Integer): bigint {
  return unary(native.square, a);
}

/** The one nimber whose square this is. */
export function sqrt(a: Integer): bigint {
  return unary(native.sqrt, a);
}

/** A nim power. The exponent is an ordinary integer, and may be negative. */
export function pow(a: Integer, exponent: Integer): bigint {
  const n = integer("exponent", exponent);
  return n < 0n ? binary(native.pow, inverse(a), -n) : binary(native.pow, a, n);
}
