import * as native from "../wasm/nimfield.js";
import { type Integer, natural, oneOf, wrongType } from "./checks.js";
import { BYTES, type Elements, NIMBER_FIELDS, type NimberField, commonShape } from "./elements.js";
import { Recipe } from "./engine.js";
import { inPieces } from "./windows.js";

/**
 * Converts between nimbers and another library's field of the same size, whose elements are plain
 * integers. Sums and products carry over.
 */
export class Basis {
  readonly field: NimberField;
  readonly #recipe: Recipe<native.Basis>;

  private constructor(field: NimberField, modulus?: bigint) {
    this.field = oneOf("field", field, NIMBER_FIELDS);
    this.#recipe = Recipe.of(() => new native.Basis(native.FieldName[field], modulus));
  }

  /** Polynomials modulo `modulus`, whose bit i stands for x^i. Its top term may be left out. */
  static polynomial(field: NimberField, modulus: Integer): Basis {
    // The compiled code takes 128 bits, so the term x^128 is left out here.
    const bits = field === "Nim128" ? 129 : 128;
    return new Basis(field, BigInt.asUintN(128, natural("modulus", modulus, bits)));
  }

  /** Wiedemann's tower, which Plonky3 and Binius use. */
  static wiedemann(field: NimberField): Basis {
    return new Basis(field);
  }

  /** The nimber that the other library writes as `integer`. */
  toNimber(integer: Integer): bigint {
    return this.#element(native.Direction.ToNimbers, "integer", integer);
  }

  /** The integer that the other library writes for the nimber `x`. */
  fromNimber(x: Integer): bigint {
    return this.#element(native.Direction.FromNimbers, "x", x);
  }

  /** `out[i] = toNimber(integers[i])`. The arrays may overlap. */
  toNimbers<A extends Elements>(out: A, integers: A): void {
    this.#array(native.Direction.ToNimbers, out, "integers", integers);
  }

  /** `out[i] = fromNimber(xs[i])`. The arrays may overlap. */
  fromNimbers<A extends Elements>(out: A, xs: A): void {
    this.#array(native.Direction.FromNimbers, out, "xs", xs);
  }

  #element(direction: native.Direction, name: string, value: Integer): bigint {
    const checked = natural(name, value, 8 * BYTES[this.field]);
    return this.#recipe.use((basis) => basis.element(direction, checked));
  }

  #array(direction: native.Direction, out: Elements, name: string, a: Elements): void {
    const shape = commonShape({ [name]: a, out }, this.field === "Nim128" ? "Nim128" : "Nim64");
    if (shape.field !== this.field) throw wrongType(name, `an array of ${this.field}`, a);
    inPieces(shape, { xs: out, overwrites: true, a }, (_, count) => {
      this.#recipe.use((basis) => basis.piece(direction, count));
    });
  }
}
