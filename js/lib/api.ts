// Everything that the package exports, by name.

export { backends } from "./backends.js";
export { Basis } from "./basis.js";
export { Calculator, type ExpressionError, evaluate, evaluate as eval } from "./calculator.js";
export type { Integer } from "./checks.js";
export { type CodeOptions, type Correction, type Format, ReedSolomon } from "./code.js";
export type { ElementOf, Elements, NimberField, WideField } from "./elements.js";
export { OutOfMemoryError } from "./errors.js";
export { type Analysis, type Board, type Budget, Game, type Period, Sequence } from "./games.js";
export { add, div, inverse, mul, pow, sqrt, square } from "./integers.js";
export { type SliceOptions, type Slices, slice, slices } from "./slices.js";
