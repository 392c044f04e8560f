// Typed arrays as elements of a field.

import { typeName, wrongType } from "./checks.js";

/** An array of `Nim8`, `Nim16`, `Nim32`, or a field of 64-bit words. */
export type Elements = Uint8Array | Uint16Array | Uint32Array | BigUint64Array;

/** One element, of the type that the array holds. */
export type ElementOf<A extends Elements> = A extends BigUint64Array ? bigint : number;

export const NIMBER_FIELDS = ["Nim8", "Nim16", "Nim32", "Nim64", "Nim128"] as const;
export const WIDE_FIELDS = ["Nim64", "Nim128", "Gf64", "Gf128"] as const;

/** The fields whose elements are nimbers. */
export type NimberField = (typeof NIMBER_FIELDS)[number];

/** The fields in a `BigUint64Array`. An element of 128 bits is two words, the low one first. */
export type WideField = (typeof WIDE_FIELDS)[number];

export type Field = NimberField | WideField;

/** What the arrays of one call have in common. */
export interface Shape {
  field: Field;
  /** The field of the last operand, which may be a subfield. */
  narrow: Field;
  /** In elements. */
  length: number;
}

export const BYTES: Record<Field, number> = {
  Nim8: 1,
  Nim16: 2,
  Nim32: 4,
  Nim64: 8,
  Nim128: 16,
  Gf64: 8,
  Gf128: 16,
};

// By name, since arrays from another frame or context have other constructors.
export function fieldOf(name: string, array: Elements, wide: WideField): Field {
  switch (ArrayBuffer.isView(array) && array[Symbol.toStringTag]) {
    case "Uint8Array":
      return "Nim8";
    case "Uint16Array":
      return "Nim16";
    case "Uint32Array":
      return "Nim32";
    case "BigUint64Array":
      if (array.byteLength % BYTES[wide] === 0) return wide;
      throw new RangeError(`${name}: a ${wide} takes two words, but there are ${array.length}`);
    default:
      throw wrongType(name, "a Uint8Array, Uint16Array, Uint32Array or BigUint64Array", array);
  }
}

export function requireLength(name: string, found: number, expected: number): void {
  if (found === expected) return;
  throw new RangeError(`${name}: expected ${expected} elements, found ${found}`);
}

/** The shape of the first array. The others must have it too. */
export function commonShape(arrays: Record<string, Elements>, wide: WideField): Shape {
  let shape: Shape | undefined;
  for (const name in arrays) {
    const array = arrays[name] as Elements;
    const field = fieldOf(name, array, wide);
    const length = array.byteLength / BYTES[field];
    shape ??= { field, narrow: field, length };
    if (field !== shape.field) throw wrongType(name, `an array of ${shape.field}`, array);
    requireLength(name, length, shape.length);
  }
  return shape as Shape;
}

/** Zeros, as many and of the same type. */
export function like(name: string, array: Elements): Elements {
  const types = [Uint8Array, Uint16Array, Uint32Array, BigUint64Array] as const;
  const type = types[Math.log2(BYTES[fieldOf(name, array, "Nim64")]) as 0 | 1 | 2 | 3];
  return new type(array.length);
}

export function bytes(name: string, value: Uint8Array): Uint8Array {
  if (ArrayBuffer.isView(value) && typeName(value) === "Uint8Array") return value;
  throw wrongType(name, "a Uint8Array", value);
}
