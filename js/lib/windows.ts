// Takes arrays through the compiled code's three windows, a piece at a time.

import * as native from "../wasm/nimfield.js";
import { BYTES, type Elements, type Shape } from "./elements.js";
import { call, currentWindows } from "./engine.js";

export interface Operands {
  /** Is written, and first read too unless `overwrites`. */
  xs?: Elements;
  overwrites?: boolean;
  /** May end within its last element, which is then padded with zeros. */
  a?: Elements;
  b?: Elements;
  scalar?: bigint;
  /** What a reduction of no elements gives. */
  identity?: bigint;
}

function piece(array: Elements, from: number, count: number): Uint8Array {
  const length = Math.min(count, array.byteLength - from);
  return new Uint8Array(array.buffer, array.byteOffset + from, length);
}

/** Two shared buffers may be the same memory, and nothing tells whether they are. */
function mayAlias(a: ArrayBufferLike, b: ArrayBufferLike): boolean {
  return a === b || (isShared(a) && isShared(b));
}

function isShared(buffer: ArrayBufferLike): boolean {
  return buffer[Symbol.toStringTag] === "SharedArrayBuffer";
}

export function overlap(a: Elements, b: Elements): boolean {
  const [aEnd, bEnd] = [a.byteOffset + a.byteLength, b.byteOffset + b.byteLength];
  return mayAlias(a.buffer, b.buffer) && a.byteOffset < bEnd && b.byteOffset < aEnd;
}

/** A `Buffer`'s own `slice` would share its memory. */
export function copy(array: Elements): Uint8Array {
  return piece(array, 0, array.byteLength).slice();
}

/** An operand that no piece of the result is written over before it has been read. */
function apart(operand: Elements | undefined, xs: Elements | undefined): Elements | undefined {
  if (!operand || !xs || !overlap(operand, xs)) return operand;
  const inStep = operand.byteOffset === xs.byteOffset && operand.byteLength === xs.byteLength;
  return inStep ? operand : copy(operand);
}

/** Calls `work` while each piece is in the windows, and copies the result back to `xs`. */
export function inPieces(
  { field, narrow, length }: Shape,
  operands: Operands,
  work: (start: number, count: number) => void,
): void {
  const { xs, overwrites } = operands;
  const [a, b] = [apart(operands.a, xs), apart(operands.b, xs)];
  const [width, narrowWidth] = [BYTES[field], BYTES[narrow]];
  const size = currentWindows().length / 3;
  for (let start = 0; start < length; start += size / width) {
    const count = Math.min(size / width, length - start);
    const [from, taken] = [start * width, count * width];
    const memory = currentWindows();
    if (xs && !overwrites) memory.set(piece(xs, from, taken));
    if (a) {
      const given = piece(a, from, taken);
      memory.set(given, size);
      if (given.length < taken) memory.fill(0, size + given.length, size + taken);
    }
    if (b) memory.set(piece(b, start * narrowWidth, count * narrowWidth), 2 * size);
    work(start, count);
    if (xs) piece(xs, from, taken).set(currentWindows().subarray(0, taken));
  }
}

/** Runs a slice operation. Returns the total of a reduction. */
export function runOn(
  backend: number,
  operation: native.Operation,
  shape: Shape,
  operands: Operands,
): bigint {
  const [field, narrow] = [native.FieldName[shape.field], native.FieldName[shape.narrow]];
  const { scalar = 0n } = operands;
  let total = operands.identity ?? 0n;
  inPieces(shape, operands, (start, count) => {
    total =
      call(() => native.runPiece(operation, field, narrow, backend, start, count, scalar, total)) ??
      0n;
  });
  return total;
}
