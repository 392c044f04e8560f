// The slice operations: each checks its arguments, and names its job.

import { Operation } from "../wasm/nimfield.js";
import { backendIndex } from "./backends.js";
import { type Integer, list, natural, oneOf, options, typeName, wrongType } from "./checks.js";
import {
  BYTES,
  type ElementOf,
  type Elements,
  type Shape,
  WIDE_FIELDS,
  type WideField,
  bytes,
  commonShape,
  fieldOf,
  requireLength,
} from "./elements.js";
import { type Operands, copy, overlap, runOn } from "./windows.js";

/** Arrays in one call have one type and length. They may overlap: operands are read first. */
export interface Slices {
  /** `out[i] = a[i] + b[i]` */
  add: <A extends Elements>(out: A, a: A, b: A) => void;
  /** `xs[i] += b[i]` */
  addAssign: <A extends Elements>(xs: A, b: A) => void;
  /** `out[i] = a[i] * b[i]` */
  mul: <A extends Elements>(out: A, a: A, b: A) => void;
  /** `xs[i] *= b[i]` */
  mulAssign: <A extends Elements>(xs: A, b: A) => void;
  /** `acc[i] += a[i] * b[i]` */
  mulAdd: <A extends Elements>(acc: A, a: A, b: A) => void;
  /** `xs[i] *= c` */
  scale: (xs: Elements, c: Integer) => void;
  /** `acc[i] += xs[i] * c` */
  addScaled: <A extends Elements>(acc: A, xs: A, c: Integer) => void;
  /** `acc[i] += terms[0][i] * weights[0] + terms[1][i] * weights[1] + ...` */
  combine: <A extends Elements>(acc: A, terms: readonly A[], weights: readonly Integer[]) => void;
  /** `low[i] += (low[i] + high[i]) * r` */
  fold: <A extends Elements>(low: A, high: A, r: Integer) => void;
  /** Inverts each element, and leaves zeros as they are. */
  invert: (xs: Elements) => void;
  /** Squares each element. */
  square: (xs: Elements) => void;
  /** Takes each element's square root. */
  sqrt: (xs: Elements) => void;
  /** Raises each element to an ordinary power below 2^64. */
  pow: (xs: Elements, exponent: Integer) => void;
  /** `out[i] = x^i` */
  powers: (out: Elements, x: Integer) => void;
  /** The nim sum of all elements. */
  sum: <A extends Elements>(xs: A) => ElementOf<A>;
  /** The nim product of all elements. */
  product: <A extends Elements>(xs: A) => ElementOf<A>;
  /** The sum of `a[i] * b[i]`. */
  dot: <A extends Elements>(a: A, b: A) => ElementOf<A>;
  /** The sum of `xs[i] * x^i`. */
  evaluate: <A extends Elements>(xs: A, x: Integer) => ElementOf<A>;
  /** The same on bytes, as little-endian elements of the wide field, the last padded with zeros. */
  evaluateBytes: (bytes: Uint8Array, x: Integer) => bigint;
  /** The sum of `wide[i] * narrow[i]`, where `narrow` holds nimbers of a subfield. */
  dotSubfield: <A extends Elements>(wide: A, narrow: Elements) => ElementOf<A>;
  /** `wide[i] += narrow[i] * c` */
  addScaledSubfield: (wide: Elements, narrow: Elements, c: Integer) => void;
  /** From `Nim64` to `Gf64`. */
  toGf64: (out: BigUint64Array, xs: BigUint64Array) => void;
  /** From `Gf64` to `Nim64`. */
  toNim64: (out: BigUint64Array, xs: BigUint64Array) => void;
  /** From `Nim128` to `Gf128`. Each element is two words, the low one first. */
  toGf128: (out: BigUint64Array, xs: BigUint64Array) => void;
  /** From `Gf128` to `Nim128`. */
  toNim128: (out: BigUint64Array, xs: BigUint64Array) => void;
}

export interface SliceOptions {
  /** One of `backends()`. The default is the fastest. */
  backend?: string;
  /** What a `BigUint64Array` holds. The default is `Nim64`. */
  field?: WideField;
}

/** The slice operations on another back end, or in another wide field. */
export function slices(settings: SliceOptions = {}): Slices {
  const { backend: name, field: wide = "Nim64" } = options("options", settings, [
    "backend",
    "field",
  ]);
  oneOf("field", wide, WIDE_FIELDS);
  const run = runOn.bind(undefined, backendIndex(name));
  const shapeOf = (arrays: Record<string, Elements>): Shape => commonShape(arrays, wide);

  function element(name: string, value: Integer, { field }: Shape): bigint {
    return natural(name, value, 8 * BYTES[field]);
  }

  function reduce<A extends Elements>(
    operation: Operation,
    shape: Shape,
    operands: Operands,
  ): ElementOf<A> {
    const total = run(operation, shape, operands);
    return (BYTES[shape.field] < 8 ? Number(total) : total) as ElementOf<A>;
  }

  function mixed(array: Elements, b: Elements): Shape {
    const shape = shapeOf({ wide: array });
    const narrow = fieldOf("narrow", b, "Nim64");
    if (narrow !== shape.field && BYTES[narrow] >= BYTES[shape.field]) {
      throw wrongType("narrow", `an array of a subfield of ${shape.field}`, b);
    }
    requireLength("narrow", b.length, shape.length);
    return { ...shape, narrow };
  }

  const unary =
    (operation: Operation) =>
    (xs: Elements): void => {
      run(operation, shapeOf({ xs }), { xs });
    };
  const assigning =
    (operation: Operation) =>
    (xs: Elements, b: Elements): void => {
      run(operation, shapeOf({ xs, b }), { xs, a: b });
    };
  const binary =
    (operation: Operation) =>
    (out: Elements, a: Elements, b: Elements): void => {
      run(operation, shapeOf({ a, b, out }), { xs: out, overwrites: true, a, b });
    };
  const converting =
    (operation: Operation, field: WideField) =>
    (out: Elements, xs: Elements): void => {
      if (typeName(xs) !== "BigUint64Array") throw wrongType("xs", "a BigUint64Array", xs);
      run(operation, commonShape({ xs, out }, field), { xs: out, overwrites: true, a: xs });
    };

  return {
    add: binary(Operation.Add),
    addAssign: assigning(Operation.AddAssign),
    mul: binary(Operation.Mul),
    mulAssign: assigning(Operation.MulAssign),
    mulAdd(acc, a, b) {
      run(Operation.MulAdd, shapeOf({ acc, a, b }), { xs: acc, a, b });
    },
    scale(xs, c) {
      const shape = shapeOf({ xs });
      run(Operation.Scale, shape, { xs, scalar: element("c", c, shape) });
    },
    addScaled(acc, xs, c) {
      const shape = shapeOf({ acc, xs });
      const scalar = element("c", c, shape);
      run(Operation.AddScaled, shape, { xs: acc, b: xs, scalar });
    },
    combine(acc, terms, weights) {
      const shape = shapeOf({ acc });
      const scalars = list("weights", weights).map((c, i) => element(`weights[${i}]`, c, shape));
      const operands = list("terms", terms).map((term, i) => {
        shapeOf({ acc, [`terms[${i}]`]: term });
        return overlap(term, acc) ? copy(term) : term;
      });
      requireLength("weights", scalars.length, operands.length);
      operands.forEach((b, i) => {
        run(Operation.AddScaled, shape, { xs: acc, b, scalar: scalars[i] });
      });
    },
    fold(low, high, r) {
      const shape = shapeOf({ low, high });
      run(Operation.Fold, shape, { xs: low, a: high, scalar: element("r", r, shape) });
    },
    invert: unary(Operation.Invert),
    square: unary(Operation.Square),
    sqrt: unary(Operation.Sqrt),
    pow(xs, exponent) {
      const scalar = natural("exponent", exponent, 64);
      run(Operation.Pow, shapeOf({ xs }), { xs, scalar });
    },
    powers(out, x) {
      const shape = shapeOf({ out });
      const scalar = element("x", x, shape);
      run(Operation.Powers, shape, { xs: out, overwrites: true, scalar });
    },
    sum: (xs) => reduce(Operation.Sum, shapeOf({ xs }), { a: xs }),
    product: (xs) => reduce(Operation.Product, shapeOf({ xs }), { a: xs, identity: 1n }),
    dot: (a, b) => reduce(Operation.Dot, shapeOf({ a, b }), { a, b }),
    evaluate(xs, x) {
      const shape = shapeOf({ xs });
      return reduce(Operation.Evaluate, shape, { a: xs, scalar: element("x", x, shape) });
    },
    evaluateBytes(a, x) {
      const length = Math.ceil(bytes("bytes", a).length / BYTES[wide]);
      const shape = { field: wide, narrow: wide, length };
      const scalar = element("x", x, shape);
      return reduce<BigUint64Array>(Operation.Evaluate, shape, { a, scalar });
    },
    dotSubfield: (a, narrow) => reduce(Operation.Dot, mixed(a, narrow), { a, b: narrow }),
    addScaledSubfield(xs, narrow, c) {
      const shape = mixed(xs, narrow);
      run(Operation.AddScaled, shape, { xs, b: narrow, scalar: element("c", c, shape) });
    },
    toGf64: converting(Operation.ToGf64, "Nim64"),
    toNim64: converting(Operation.ToNim64, "Nim64"),
    toGf128: converting(Operation.ToGf128, "Nim128"),
    toNim128: converting(Operation.ToNim128, "Nim128"),
  };
}

/** The slice operations on the fastest back end. An array's type gives its field. */
export const slice: Slices = slices();
