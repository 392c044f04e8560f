// Everything that the package exports, by name.

export { backends } from "./backends.js";
export { Calculator, type ExpressionError, evaluate, evaluate as eval } from "./calculator.js";
export type { Integer } from "./checks.js";
export { ReedSolomon } from "./code.js";
export type { ElementOf, Elements, WideField } from "./elements.js";
export { OutOfMemoryError } from "./errors.js";
export { type Analysis, type Board, type Budget, Game, type Period, Sequence } from "./games.js";
export { add, div, inverse, mul, pow, sqrt, square } from "./integers.js";
export { type SliceOptions, type Slices, slice, slices } from "./slices.js";
