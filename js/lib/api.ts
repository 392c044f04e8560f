// Everything that the package exports, by name.

import "./engine.js";

export { backends } from "./backends.js";
export type { Integer } from "./checks.js";
export { ReedSolomon } from "./code.js";
export type { ElementOf, Elements, WideField } from "./elements.js";
export { type Analysis, type Board, type Budget, Game, type Period, Sequence } from "./games.js";
export {
  Calculator,
  type ExpressionError,
  add,
  div,
  evaluate,
  evaluate as eval,
  inverse,
  mul,
  pow,
  sqrt,
  square,
} from "./integers.js";
export { type SliceOptions, type Slices, slice, slices } from "./slices.js";
