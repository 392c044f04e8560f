"""The methods that galois has, under its names. Arrays inherit them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np

from . import _native
from ._elements import Plain, as_plain_integers

if TYPE_CHECKING:
    from ._array import FieldArray
    from ._poly import Poly


def _matrix(a: Any) -> Plain:
    if a.ndim != 2:
        raise np.linalg.LinAlgError(f"an array of the shape {a.shape} is no matrix")
    return np.asarray(a)


def _counts(bits: Plain) -> Any:
    """Ordinary integers, in a type that holds them and does not soon overflow."""
    counts = as_plain_integers(bits)
    return counts.astype(np.int64) if bits.ndim and bits.itemsize < 8 else counts


class Toolkit:
    """A part of `FieldArray`."""

    # Polynomials are built on arrays, so their module hands their class down.
    _Poly: ClassVar[type[Poly]]

    def _polynomial(self: Any, is_minimal: bool) -> Poly:
        if self.ndim:
            return Toolkit._Poly(_native.matrix_polynomial(_matrix(self), is_minimal))
        minimal = Toolkit._Poly(type(self)(_native.element_polynomial(self)))
        return minimal if is_minimal else minimal ** (self.bits // minimal.degree)

    def row_reduce(
        self: Any, ncols: int | None = None, eye: Literal["left", "right"] = "left"
    ) -> FieldArray:
        """The reduced row echelon form. With `eye="right"`, it is built from the last corner.

        With `ncols`, pivots are taken from only that many columns.
        """
        columns = _matrix(self).shape[1]
        ncols = columns if ncols is None else ncols
        if not 0 <= ncols <= columns:
            raise ValueError(f"ncols is from 0 to {columns}, not {ncols}")
        if eye not in ("left", "right"):
            raise ValueError(f"eye is 'left' or 'right', not {eye!r}")
        order = slice(None, None, 1 if eye == "left" else -1)
        reduced = _native.echelon_form(_matrix(self)[order, order], ncols)[order, order]
        return self._of(reduced)  # type: ignore[no-any-return]

    def null_space(self: Any) -> FieldArray:
        """A matrix in reduced row echelon form, whose rows span the x with `self @ x == 0`."""
        return self._of(_native.null_space(_matrix(self)))  # type: ignore[no-any-return]

    def solve_any(self: Any, b: object) -> FieldArray:
        """An x with `self @ x == b`, for a matrix of any shape. `b` is a vector or a matrix.

        The other solutions differ from it by the null space. If there is none, it raises
        `LinAlgError`.
        """
        field = self._field_with(b)
        a, right = field._elements(_matrix(self)), field._elements(b)
        x = _native.solve_any(a, _matrix(right[:, None] if right.ndim == 1 else right))
        return field._of(x[:, 0] if right.ndim == 1 else x)  # type: ignore[no-any-return]

    def characteristic_poly(self) -> Poly:
        """That of a square matrix, or that of one element over GF(2)."""
        return self._polynomial(False)

    def minimal_poly(self) -> Poly:
        """That of a square matrix, or that of one element over GF(2)."""
        return self._polynomial(True)

    def log(self: Any, base: object = None) -> Any:
        """For each element x, the least n with `base ** n == x`, or else `ArithmeticError`.

        The default base is the field's `primitive_element`.
        """
        field = self._field_with(base)
        operands = self, field.primitive_element if base is None else base
        return _counts(_native.log(*np.broadcast_arrays(*map(field._elements, operands))))

    def multiplicative_order(self: Any) -> Any:
        """For each element x, the least n > 0 with `x ** n == 1`."""
        return _counts(_native.order(self))

    def field_trace(self: Any) -> FieldArray:
        """For each element, the sum of its conjugates over GF(2), which is 0 or 1."""
        return self._of(_native.trace(self))  # type: ignore[no-any-return]
